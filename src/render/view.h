#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// The camera and the ground, in render space, and the rules that paths follow.
struct View {
    /// The grids in whose voxels a camera ray might start.
    Ptr<uint> grids_at_eye;
    uint grid_count_at_eye;
    uint is_orthographic;
    uint2 size;
    float3 eye;
    /// The same, exactly, in a lone grid.
    int3 eye_cell;
    float3 eye_offset;
    /// Of unit length.
    float3 forward;
    float3 right;
    float3 down;
    float pixel_size;
    /// The part of that over which textures are averaged.
    float cone_width;
    float aperture_radius;
    float focus_distance;

    uint has_ground;
    float ground_height;
    /// The same, exactly, in a lone grid.
    int ground_cell;
    float ground_offset;
    float3 ground_albedo;

    uint seed;
    uint bounces;
    uint smooth_bounces;
    /// The scattering after which roulette starts.
    uint roulette_from;
    uint has_straight_shadows;
    float firefly_clamp;
    /// The clear material of the solid mesh that the eye is in, or air.
    uint solid_at_eye;
};

LUXEL_SHARED_END
