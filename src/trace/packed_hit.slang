// A hit in 16 bytes, as primary visibility hands it to shading.

import trace.ray;

/// In place of a face: rounding might decide this hit, so the rasteriser leaves it to a tracer.
static const uint face_unsettled = 15;

uint4 pack_hit(Hit hit) {
    const uint3 place = hit.is_triangle ? uint3(hit.triangle, asuint(hit.coordinates)) : uint3(hit.cell);
    return uint4(hit.face | uint(hit.leaves_medium) << 4 | hit.owner << 5, place);
}

Hit unpack_hit(uint4 packed) {
    return { packed.x & 15, packed.x >> 5, int3(packed.yzw), packed.y, asfloat(packed.zw), (packed.x & 16) != 0 };
}
