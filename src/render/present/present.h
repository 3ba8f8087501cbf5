#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

static const uint packs_8_bits = 0;
static const uint packs_10_bits = 1;
static const uint packs_halves = 2;
static const uint packs_floats = 3;

static const uint curve_none = 0;
static const uint curve_aces = 1;
static const uint curve_agx = 2;

struct Presentation {
    Ptr<float3> radiance;
    Ptr<uint> texels;
    uint2 picture_size;
    uint2 target_size;
    float scale;
    uint curve;
    uint packing;
    /// Blue has the lowest bits.
    uint is_reversed;
};

LUXEL_SHARED_END
