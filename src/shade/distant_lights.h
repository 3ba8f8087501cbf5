#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

struct SunDisc {
    float3 direction;
    /// One minus the cosine of the angular radius.
    float versine;
    /// Radiance over `pdf`, which stays finite for a hard sun.
    float3 weight;
    /// One over the solid angle; zero for a hard sun.
    float pdf;
};

/// The formula is in scene/daylight.hpp.
struct GradientSky {
    float3 zenith;
    float3 horizon;
    float3 glow;
    float3 sun_direction;
};

struct DistantLights {
    SunDisc sun;
    GradientSky sky;
};

LUXEL_SHARED_END
