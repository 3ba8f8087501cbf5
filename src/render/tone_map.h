#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

struct ToneMapping {
    Ptr<float3> radiance;
    /// sRGB, with red in the lowest byte.
    Ptr<uint> colors;
    uint pixel_count;
    float scale;
    uint uses_agx;
    uint unused;
};

LUXEL_SHARED_END
