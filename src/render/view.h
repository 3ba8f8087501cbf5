#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// The camera and the ground, in the voxel tree's space.
struct View {
    uint2 size;
    int3 eye_cell;
    float3 eye_offset;
    float3 forward;
    /// One pixel's step across the image plane, which lies at distance 1 for a perspective camera.
    float3 right;
    float3 down;
    uint is_orthographic;

    uint has_ground;
    int ground_cell;
    float ground_offset;
    float3 ground_albedo;
    float metres_per_cell;
};

/// No ray starts further than this from the tree's corner along an axis, in cells.
static const int furthest_ray_origin = 4000000;

LUXEL_SHARED_END
