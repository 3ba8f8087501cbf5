import trace.ray;

#include "trace/quad.h"

uint3 unpack_axes(uint word, uint bits) {
    return (word >> uint3(0, bits, 2 * bits)) & ((1u << bits) - 1);
}

/// A rectangle of voxel faces, as a hit names them: the cells beyond it, and the side they are entered by.
struct Quad {
    int3 first;
    int3 last;
    uint face;

    __init(uint packed, int3 region_corner) {
        first = region_corner + int3(unpack_axes(packed, quad_cell_bits));
        face = packed >> quad_face_shift & 7;
        if (has_clear_voxels && (packed & quad_faces_inwards) != 0) {
            first += face_normal(face);
            face ^= 1;
        }
        last = first + int3(unpack_axes(packed >> 3 * quad_cell_bits, quad_span_bits));
    }
}
