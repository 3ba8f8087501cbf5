#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// Adaptive sampling stops whole tiles of this side.
static const uint tile_side = 16;

// After the layers of light, a path may fill the first of these or all four. Guides are multiplied
// by the path's say in them.

/// Alpha, that say, and the distance to the guiding surface.
static const uint extra_cover = 0;
/// Light that the camera ray sees before it meets anything else. It is not noisy.
static const uint extra_seen = 1;
static const uint extra_albedo = 2;
static const uint extra_normal = 3;
static const uint extra_count = 4;

// After the layers that paths fill, a film may keep the first of these or both, for its total
// light.

/// Of the samples, about their mean.
static const uint error_variance = 0;
/// The mean as it was when the count last passed a power of two.
static const uint error_earlier = 1;
static const uint error_count = 2;

/// A rectangle of the picture on the device: one image after another, of running means.
struct FilmPane {
    Ptr<float3> layers;
    uint2 corner;
    uint2 size;
    uint light_layers;
    /// Those and the extras.
    uint sampled_layers;
};

LUXEL_SHARED_END
