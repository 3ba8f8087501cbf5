#pragma once

#ifdef __cplusplus
#include "render/path_counters.h"
#endif
#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// Pixels are ordered down the columns of strips this high, which keeps neighbours together.
static const uint strip_height = 8;

/// One launch: 2^`sample_shift` paths in each of a run of a band's pixels.
struct PathBatch {
    Ptr<PathCounters> counters;
    /// Each path's layers, which the resolve pass then adds in a fixed order.
    Ptr<float3> samples;
    /// With `samples_tiles`, the run goes through these and not through strips. Each is its corner.
    Ptr<uint2> tiles;
    uint2 band_size;
    uint band_top;
    uint first_pixel;
    uint pixel_count;
    /// The sampler's index, and how many samples the pixels hold already.
    uint first_sample;
    uint earlier_samples;
    uint sample_shift;
    /// Whole strips are visited in steps of this, so that any run costs about the average.
    uint strip_step;
    uint unused;
};

LUXEL_SHARED_END
