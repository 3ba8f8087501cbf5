#pragma once

#include "gpu/shader_types.h"

#ifdef __cplusplus
#include <glm/common.hpp>
#endif

LUXEL_SHARED_BEGIN

/// A direction in two 16-bit signed fractions. The six axes are exact.
inline uint pack_octahedral(float3 direction) {
    const float3 size = abs(direction);
    const float sum = size.x + size.y + size.z;
    const float2 square = float2(direction.x, direction.y) / (sum > 1e-30F ? sum : 1.0F);
    const float2 side = float2(square.x >= 0.0F ? 1.0F : -1.0F, square.y >= 0.0F ? 1.0F : -1.0F);
    const float2 folded = (1.0F - abs(float2(square.y, square.x))) * side;
    const uint2 steps = uint2(int2(round((direction.z >= 0.0F ? square : folded) * 32767.0F)));
    return (steps.x & 0xFFFFU) | (steps.y << 16U);
}

LUXEL_SHARED_END
