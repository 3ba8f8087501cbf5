#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// Sums over a tile's pixels, of means over their channels.
struct TileError {
    float radiance;
    /// PixelError's two estimates, as terms of relMSE.
    float by_spread;
    float by_halves;
};

struct TileMeasurement {
    /// Their corners.
    Ptr<uint2> tiles;
    Ptr<TileError> errors;
    uint tile_count;
    uint samples;
    /// Errors are relative to radiance of no less than this.
    float dark;
    uint unused;
};

LUXEL_SHARED_END
