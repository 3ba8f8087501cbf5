#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

// The denoiser's steps, in order. The three before the last run once for each level. Caught shadows
// have a first step of their own, and no fireflies.
static const uint denoise_describe_shadows = 0;
static const uint denoise_describe = 1;
static const uint denoise_shave = 2;
static const uint denoise_share_variance = 3;
static const uint denoise_weigh = 4;
static const uint denoise_total = 5;
static const uint denoise_exchange = 6;
static const uint denoise_finish = 7;

/// Of a 5 by 5 stencil's neighbours, the half that come after its centre.
static const uint denoise_links = 12;

/// A block of the picture. Each pointer is to images of the block's size.
struct DenoiseBlock {
    /// Except this: the samples of each tile of the whole picture.
    Ptr<uint> tile_samples;
    Ptr<float3> albedo;
    Ptr<float3> normal;
    /// One over the distance, which is linear across a plane, and its slopes. Zero at a miss.
    Ptr<float3> nearness;
    /// Light over albedo, and then its variance. Steps read the first and write the second.
    Ptr<float3> light;
    Ptr<float3> next_light;
    /// Each link's weight, and then the sum of all the weights at the pixel.
    Ptr<float> weights;
    /// The radiance that was taken from fireflies.
    Ptr<float3> shaved;
    uint2 corner;
    uint2 size;
    uint tiles_in_a_row;
    /// Pixels between the stencil's taps.
    uint spacing;
};

LUXEL_SHARED_END
