#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// Discrete distributions of one size, end to end, to be inverted in constant expected time by the
/// cutpoint method (Chen and Asau 1974). Unlike an alias table it keeps samples stratified.
struct Distributions {
    /// `size` + 1 for each, from zero to one.
    Ptr<float> cumulative;
    /// `guide_size` + 1 for each: the outcome of the random number i / `guide_size`.
    Ptr<uint> guide;
    uint size;
    /// A power of two, so that multiplying by it is exact.
    uint guide_size;
};

/// An equirectangular map. A texel's weight is the mean of its channels times its row's sine.
struct SkyImage {
    Ptr<float3> texels;
    Distributions rows;
    /// One for each row.
    Distributions columns;
    float3 color;
    /// In turns.
    float rotation;
    /// Takes a weight to a PDF per unit of azimuth and of polar angle.
    float pdf_scale;
    uint unused;
};

LUXEL_SHARED_END
