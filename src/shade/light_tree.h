#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// A link with this bit holds an emitter's index. Any other holds a split: the index of the first
/// emitter in its second child. No two nodes split at one place, so its children lie at
/// 2 · split - 2 and 2 · split - 1, and an emitter's index tells the way down to it.
static const uint link_is_leaf = 1U << 31U;
/// Also set if that emitter is a point or a spot.
static const uint link_is_punctual = 1U << 30U;

/// A box of emitters. Their intensity along a direction is at most the sum, over the six signed
/// axes, of the axis's intensity times the direction's part along it.
struct LightNode {
    float3 centre;
    uint link;
    /// The high halves of four floats, rounded up: the half sides x, y and z, then the greatest of
    /// the six intensities.
    uint2 halves;
    /// Bytes x, y and z of the intensities over the greatest: towards plus, then towards minus.
    uint2 intensities;
};

static const uint emitter_is_triangle = 1U;
static const uint emitter_is_two_sided = 2U;

struct PackedEmitter {
    float3 position;
    uint flags;
    /// For a point or a spot, its axis.
    float3 edge1;
    uint surface_low;
    /// For those, x times the cosine to the axis, plus y, is the falloff's ramp; z is one over
    /// the range.
    float3 edge2;
    uint surface_high;
    float3 emission;
    /// Unused by points and spots.
    float area;
};

struct PackedDirectional {
    float3 towards;
    /// Of picking it, among the directional lights.
    float chance;
    float3 irradiance;
};

static const uint no_emitter = ~0U;

/// Where in the table of slots, before masking, the search for a surface starts.
inline uint surface_hash(uint low, uint high) {
    uint bits = (low ^ (low >> 15U)) * 0x2C1B3C6DU + high;
    bits = (bits ^ (bits >> 15U)) * 0x297A2D39U;
    bits = (bits ^ (bits >> 13U)) * 0x9E3779B1U;
    return bits ^ (bits >> 16U);
}

struct LightTree {
    Ptr<LightNode> nodes;
    Ptr<PackedEmitter> emitters;
    /// Indices of area emitters, or `no_emitter`: a hash table with linear probing.
    Ptr<uint> slots;
    Ptr<PackedDirectional> directionals;
    uint root_link;
    uint slot_mask;
    uint directional_count;
    /// Of picking from the tree, and not a directional light.
    float tree_chance;
    /// In the emitters' space, which need not be rebuilt whenever render space moves.
    float3 render_origin;
    uint unused;
};

LUXEL_SHARED_END
