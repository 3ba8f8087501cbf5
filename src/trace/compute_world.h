#pragma once

#ifdef __cplusplus
#include "surface/surfaces.h"
#endif
#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// One axis of eight children's boxes, a byte each, in steps from the node's origin.
struct WideAxis {
    uint2 lows;
    uint2 highs;
};

/// A compressed node with eight slots (Ylitie, Karras and Laine 2017). A slot's three bits say on
/// which side of the node its child lies, so a ray's octant gives a good order without sorting.
struct WideNode {
    float3 origin;
    /// Bit 24 + s: slot s holds a node. Bits 3s to 3s + 2: it holds that many items.
    uint contents;
    /// Children and items are each contiguous, in the order of those bits.
    uint first_child;
    uint first_item;
    /// The steps along x and y, then z, each as the high half of a float.
    uint2 steps;
    WideAxis x;
    WideAxis y;
    WideAxis z;
};

/// The deepest that a wide tree may be.
static const uint wide_stack_size = 24;

struct WideTriangle {
    float3 a;
    /// Its part, counted from the placement's first.
    uint piece;
    float3 b;
    uint triangle;
    float3 c;
    /// The part's.
    uint flags;
};

static const uint placed_grid = ~0U;

/// An item of the top level: a body of triangles, or a grid.
struct Placement {
    LinearMap object_from_render;
    float3 translation;
    /// The body's root among the nodes, or `placed_grid`.
    uint root;
    /// The body's first part, or the grid.
    uint owner;
    uint2 unused;
};

/// Bytes are read as the half floats from this number on, which is quicker than converting
/// integers.
static const float byte_bias = 1024.0F;

struct ComputeWorld {
    Ptr<WideNode> nodes;
    Ptr<WideTriangle> triangles;
    Ptr<Placement> placements;
    /// Of the top level; without one, of the only body.
    uint root;
    /// `byte_bias` as a half float, twice. As a literal it would cost an instruction at each use.
    uint half_biases;
};

LUXEL_SHARED_END
