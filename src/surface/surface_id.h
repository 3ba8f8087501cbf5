#pragma once

#include "surface/surfaces.h"

// A surface id holds, from its lowest bit: the face; a voxel's cell as x, y and z, or a triangle's
// number; and the instance. The scene sets the widths.

LUXEL_SHARED_BEGIN

inline uint64_t voxel_surface_id(uint3 cell_bits, uint instance_shift, uint instance, uint3 cell,
                                 uint face) {
    const uint64_t place = (((uint64_t(cell.z) << cell_bits.y) | cell.y) << cell_bits.x) | cell.x;
    return (uint64_t(instance) << instance_shift) | (place << face_bits) | face;
}

inline uint64_t triangle_surface_id(uint instance_shift, uint instance, uint number) {
    return (uint64_t(instance) << instance_shift) | (uint64_t(number) << face_bits) | face_triangle;
}

/// Lights know a triangle by its part rather than its instance, which saves a search.
static const uint part_shift = 32 + face_bits;

LUXEL_SHARED_END
