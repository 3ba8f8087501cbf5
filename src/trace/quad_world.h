#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// A cube of cells with one acceleration structure.
struct QuadRegion {
    int3 corner;
    uint first_quad;
};

/// Voxel faces as the driver traces them: two triangles to a quad, one instance to a region.
struct QuadWorld {
    StructureAddress structure;
    Ptr<QuadRegion> regions;
    /// From the lowest bit: the first cell within the region (6 bits an axis), the further cells
    /// that the quad covers (3 bits an axis), and the face.
    Ptr<uint> quads;
    /// The cell at the structure's origin: one near the eye, where floats are finest.
    int3 origin;
    uint unused;
};

static const uint quad_cell_bits = 6;
static const uint quad_span_bits = 3;

LUXEL_SHARED_END
