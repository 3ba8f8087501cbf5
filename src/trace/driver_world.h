#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// A cube of one placed grid's cells, with one instance in the driver's structure.
struct QuadRegion {
    int3 corner;
    uint first_quad;
    uint grid;
    /// By how many cells its quads are widened.
    float overlap;
    uint2 unused;
};

/// The scene as the driver traces it. An instance's number plus a hit's geometry index is a region
/// if it is below `region_count`, and that much more than a part otherwise.
struct DriverWorld {
    StructureAddress structure;
    Ptr<QuadRegion> regions;
    /// Two triangles each.
    Ptr<uint> quads;
    /// A box around everything, with room to spare.
    float3 low;
    float3 high;
    uint region_count;
    uint unused;
};

LUXEL_SHARED_END
