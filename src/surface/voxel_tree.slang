import surface.surfaces;

/// Levels of 4³ from a directory entry down to cells. Only vast, sparse worlds have more than two.
[SpecializationConstant]
const uint tree_levels = 2;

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

uint2 load_leaf(TreeNode parent, uint index) {
    return loadAligned<8>(surfaces.leaves + (parent.children + child_rank(parent.occupied, index)));
}

Grid load_grid(uint index) {
    if (is_lone_grid) {
        return lone_grid();
    }
    return load_record(surfaces.grids + index);
}

extension Grid {
    bool holds(int3 cell) { return all(uint3(cell) < size); }

    /// The lowest node above the leaves that holds `cell`. Its children are 2^shift cells on a side.
    TreeNode lowest_node(uint3 cell, out uint shift) {
        const uint3 entry = cell >> (2 * tree_levels);
        const uint place = entry.x + entry.y * directory_row + entry.z * directory_slice;
        TreeNode node = load_record(surfaces.nodes + (is_lone_grid ? place : directory + place));
        for (shift = 2 * tree_levels - 2; shift > 2; shift -= 2) {
            const uint index = child_index(cell, shift);
            if (!has_child(node.occupied, index)) {
                break;
            }
            node = load_record(surfaces.nodes + (node.children + child_rank(node.occupied, index)));
        }
        return node;
    }

    /// The material of `cell` below `node`, which stores its leaf. `fills_leaf` tells whether all
    /// 4³ cells of that leaf are the same.
    uint leaf_material(TreeNode node, uint3 cell, out bool fills_leaf) {
        const uint index = child_index(cell, 2);
        const uint2 leaf = load_leaf(node, index);
        uint* block = (uint*)(surfaces.leaves + node.children);
        const uint word = block[2 * count_children(node.occupied) + child_rank(node.occupied, index)];
        const uint bits = word >> 16;
        uint value = word & 0xFFFF;
        fills_leaf = bits == 0 && all(leaf == ~0u);
        if (bits != 0) {
            const uint bit = child_rank(leaf, child_index(cell, 0)) * bits;
            const uint entry = (block[value + bit / 32] >> (bit % 32)) & ((1u << bits) - 1);
            const uint palette = value + (count_children(leaf) * bits + 31) / 32;
            value = (block[palette + entry / 2] >> (entry % 2 * 16)) & 0xFFFF;
        }
        return material_base + value;
    }

    /// The material of a cell that is known to be filled.
    uint filled_material(int3 cell) {
        uint shift;
        bool fills_leaf;
        return leaf_material(lowest_node(uint3(cell), shift), uint3(cell), fills_leaf);
    }

    uint material_at(int3 cell, out bool fills_leaf) {
        fills_leaf = false;
        if (!holds(cell)) {
            return air;
        }
        uint shift;
        const TreeNode node = lowest_node(uint3(cell), shift);
        const uint index = child_index(uint3(cell), shift);
        if (!has_child(node.occupied, index) ||
            !has_child(load_leaf(node, index), child_index(uint3(cell), 0))) {
            return air;
        }
        return leaf_material(node, uint3(cell), fills_leaf);
    }

    uint material_at(int3 cell) {
        bool fills_leaf;
        return material_at(cell, fills_leaf);
    }
}
