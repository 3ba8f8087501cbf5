#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// A surface id holds, from its lowest bit, a voxel's face, its cell's x, y and z in the tree, and
/// the instance. The ids of a miss and of the ground have a face that no voxel has.
static const uint surface_face_bits = 3;
static const uint surface_face_buried = 6;
static const uint surface_miss = 7;
static const uint surface_ground = 15;

/// What the ray through a pixel's centre meets.
struct Guide {
    /// The id's low and high words.
    uint2 surface;
    uint material;
    float depth;
    float3 normal;
    float3 albedo;
};

struct GuideBatch {
    Ptr<Guide> guides;
    uint first_pixel;
    uint pixel_count;
    /// The bits of a surface id that each axis takes.
    uint3 cell_bits;
    uint unused;
};

LUXEL_SHARED_END
