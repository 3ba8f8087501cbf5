#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// The order of PixelSurface::Kind.
static const uint guide_miss = 0;
static const uint guide_ground = 1;
static const uint guide_voxel = 2;
static const uint guide_triangle = 3;
static const uint guide_buried = 4;

/// What the ray through a pixel's centre meets.
struct Guide {
    uint kind;
    /// The surface id's low and high words.
    uint2 surface;
    uint material;
    float depth;
    float3 normal;
    float3 albedo;
};

struct GuideBatch {
    Ptr<Guide> guides;
    uint first_pixel;
    uint pixel_count;
    /// With more than one, albedo and normal are means over the pixel and the lens.
    uint rays_in_a_pixel;
    uint unused;
};

LUXEL_SHARED_END
