#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// Neighbouring quads of one placed grid, or triangles of one part, that are culled and drawn
/// together.
struct Batch {
    /// A box around them: in cells from `corner`, or in the mesh's own space.
    float3 low;
    /// The grid, or the part.
    uint owner;
    float3 high;
    /// In `quads`, or among the part's triangles.
    uint first;
    /// The cell of the grid's tree that the quads count from.
    int3 corner;
    uint count;
};

static const uint most_in_a_batch = 1024;

struct Raster {
    /// Those of quads come first.
    Ptr<Batch> batches;
    Ptr<uint> quads;
    uint batch_count;
    uint quad_batch_count;
    float2 within_pixel;
    uint alpha_seed;
    uint unused;
};

LUXEL_SHARED_END
