// A hit in 16 bytes, as primary visibility hands it to shading.

import trace.ray;

uint4 pack_hit(Hit hit) {
    const uint3 place = hit.is_triangle ? uint3(hit.triangle, asuint(hit.coordinates)) : uint3(hit.cell);
    return uint4(hit.face | hit.owner << 4, place);
}

Hit unpack_hit(uint4 packed) {
    return { packed.x & 15, packed.x >> 4, int3(packed.yzw), packed.y, asfloat(packed.zw) };
}
