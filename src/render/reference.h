#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// With `splits_light`, each sample and pixel has all four layers; else only the first.
static const uint layer_total = 0;
static const uint layer_sun = 1;
static const uint layer_sky = 2;
static const uint layer_indirect = 3;
static const uint split_layer_count = 4;

/// Pixels are ordered down the columns of strips this high, which keeps neighbours together.
static const uint strip_height = 8;

struct PathCounters {
    /// The next path of the launch that no thread has taken.
    uint next_path;
    uint launch_rays;
    /// The low and high words of the rays in all launches.
    uint2 total_rays;
};

/// One launch: 2^`sample_shift` paths in each of a run of pixels.
struct PathBatch {
    Ptr<PathCounters> counters;
    /// Each path's radiance, which the resolve pass then adds in a fixed order.
    Ptr<float3> samples;
    /// Running means: one image for each layer.
    Ptr<float3> means;
    uint first_pixel;
    uint pixel_count;
    uint first_sample;
    uint sample_shift;
    /// Whole strips are visited in steps of this, so that any run costs about the average.
    uint strip_step;
    uint seed;
    uint bounces;
    /// The scattering after which roulette starts.
    uint roulette_from;
    uint has_straight_shadows;
    uint unused;
};

LUXEL_SHARED_END
