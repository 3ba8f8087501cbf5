#pragma once

#include "gpu/shader_types.h"

LUXEL_SHARED_BEGIN

/// 4³ children, of which only those that hold something are stored.
struct TreeNode {
    /// Bit x + 4y + 16z. A directory entry that is zero here holds skip distances in the next two
    /// words: a byte for each octant, counting the further entries that an empty cube towards it spans.
    uint2 occupied;
    /// The first child: in `nodes`, or for a node of 16³ cells, its block in `leaves`.
    uint children;
    uint more_distances;
};

/// A dense directory of sparse trees. Its cells are counted from the tree's own low corner.
///
/// A block in `leaves` holds each leaf's 64-bit mask, then each leaf's material word, then palettes.
/// A material word's high half is the bits of a palette index. Its low half is the material if that
/// is zero; else the place in the block, in 32-bit words, of one index for each filled cell,
/// followed by the palette's 16-bit materials.
struct VoxelTree {
    /// The directory, x fastest, then the nodes below it.
    Ptr<TreeNode> nodes;
    Ptr<uint2> leaves;
    /// In cells.
    uint3 size;
    uint directory_row;
    uint directory_slice;
    uint unused;
};

LUXEL_SHARED_END
