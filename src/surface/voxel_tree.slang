#include "surface/voxel_tree.h"

ConstantBuffer<VoxelTree> voxel_tree;

/// Levels of 4³ from a directory entry down to cells. Only vast, sparse worlds have more than two.
[SpecializationConstant]
const uint tree_levels = 2;

static const uint air = 0;

/// Which of a node's children holds `cell`, when children are 2^shift cells on a side.
uint child_index(uint3 cell, uint shift) {
    const uint3 child = (cell >> shift) & 3;
    return child.x + child.y * 4 + child.z * 16;
}

uint64_t as_mask(uint2 halves) {
    return bit_cast<uint64_t>(halves);
}

bool has_child(uint2 occupied, uint index) {
    return (uint(as_mask(occupied) >> index) & 1) != 0;
}

uint count_children(uint2 occupied) {
    return countbits(occupied.x) + countbits(occupied.y);
}

/// A stored child's place among its stored siblings.
uint child_rank(uint2 occupied, uint index) {
    return count_children(bit_cast<uint2>(as_mask(occupied) << (63 - index))) - 1;
}

TreeNode load_node(uint index) {
    const uint4 words = loadAligned<16>((uint4*)(voxel_tree.nodes + index));
    return { words.xy, words.z, words.w };
}

uint2 load_leaf(TreeNode parent, uint index) {
    return loadAligned<8>(voxel_tree.leaves + (parent.children + child_rank(parent.occupied, index)));
}

/// The lowest node above the leaves that holds `cell`. Its children are 2^shift cells on a side.
TreeNode lowest_node(uint3 cell, out uint shift) {
    const uint3 entry = cell >> (2 * tree_levels);
    TreeNode node = load_node(entry.x + entry.y * voxel_tree.directory_row +
                              entry.z * voxel_tree.directory_slice);
    for (shift = 2 * tree_levels - 2; shift > 2; shift -= 2) {
        const uint index = child_index(cell, shift);
        if (!has_child(node.occupied, index)) {
            break;
        }
        node = load_node(node.children + child_rank(node.occupied, index));
    }
    return node;
}

/// The material of a cell that is known to be filled.
uint filled_material(uint3 cell) {
    uint shift;
    const TreeNode node = lowest_node(cell, shift);
    const uint index = child_index(cell, 2);
    uint* block = (uint*)(voxel_tree.leaves + node.children);
    const uint word = block[2 * count_children(node.occupied) + child_rank(node.occupied, index)];
    const uint bits = word >> 16;
    const uint value = word & 0xFFFF;
    if (bits == 0) {
        return value;
    }
    const uint2 leaf = load_leaf(node, index);
    const uint bit = child_rank(leaf, child_index(cell, 0)) * bits;
    const uint entry = (block[value + bit / 32] >> (bit % 32)) & ((1u << bits) - 1);
    const uint palette = value + (count_children(leaf) * bits + 31) / 32;
    return (block[palette + entry / 2] >> (entry % 2 * 16)) & 0xFFFF;
}

bool is_filled(int3 cell) {
    if (any(uint3(cell) >= voxel_tree.size)) {
        return false;
    }
    uint shift;
    const TreeNode node = lowest_node(uint3(cell), shift);
    const uint index = child_index(uint3(cell), shift);
    return has_child(node.occupied, index) &&
           has_child(load_leaf(node, index), child_index(uint3(cell), 0));
}
