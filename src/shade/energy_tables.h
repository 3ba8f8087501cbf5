#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

// Every table's first axis is the viewer's angle and its second is roughness.
static const uint albedo_angles = 64;
static const uint albedo_roughnesses = 32;
static const uint glass_angles = 48;
static const uint glass_roughnesses = 24;
/// For light that leaves the denser side, then as many for light that enters it.
static const uint glass_etas = 32;
static const uint glass_entries = glass_angles * glass_roughnesses * glass_etas * 2;

/// Directional albedos of single scattering. A table that the scene does not need is null.
struct EnergyTables {
    /// x: of facets that reflect everything. y: the mean of Schlick's weight over that light, less
    /// the weight at the surface's own normal.
    Ptr<float2> reflection;
    /// Times the roughness, which flattens it.
    Ptr<float> sheen;
    /// Reflected and refracted together. x: under Fresnel's equations. y: of facets whose only
    /// reflection is total internal reflection. As base-two logarithms, which interpolate better.
    Ptr<float2> glass;
};

LUXEL_SHARED_END
