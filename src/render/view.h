#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// The camera and the ground, in render space.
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
    /// A pixel's side in the image plane, which lies at distance 1 for a perspective camera.
    float pixel_size;
    float aperture_radius;
    float focus_distance;

    uint has_ground;
    float ground_height;
    /// The same, exactly, in a lone grid.
    int ground_cell;
    float ground_offset;
    float3 ground_albedo;
};

LUXEL_SHARED_END
