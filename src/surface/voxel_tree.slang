import surface.surfaces;

/// Levels of 4³ from a directory entry down to cells. Only vast, sparse worlds have more than two.
[SpecializationConstant]
const uint tree_levels = 2;

/// One of a node's 4³ children.
struct Child {
    /// The bits above its own in the node's mask.
    uint gap;

    /// The one that holds `cell`, when children are 2^shift cells on a side.
    static Child at(uint3 cell, uint shift) {
        const uint3 low = shift > 2 ? cell >> (shift - 2) : cell;
        const uint bytes = ~bitfieldInsert(bitfieldInsert(low.x, low.y, 8, 8), low.z, 16, 8);
        // One product gathers the three pairs of bits at the top.
        return { (shift == 0 ? (bytes & 0x030303) * 0x04104000 : (bytes & 0x0C0C0C) * 0x01041000) >> 26 };
    }

    bool is_in(uint2 occupied) { return int(raised(occupied, gap).y) < 0; }

    /// Whether any of the 2³ children that it is one of are.
    bool has_octet_in(uint2 occupied) { return (raised(occupied, gap & 0x2A).y & 0xCC00CC00) != 0; }

    /// A stored child's place among its stored siblings.
    uint rank_in(uint2 occupied) { return count_children(raised(occupied, gap)) - 1; }

    static uint2 raised(uint2 mask, uint bits) { return split_halves(join_halves(mask) << bits); }
}

uint count_children(uint2 occupied) {
    return countbits(occupied.x) + countbits(occupied.y);
}

uint2 load_leaf(TreeNode parent, Child child) {
    return split_halves(*(uint64_t*)(surfaces.leaves + (parent.children + child.rank_in(parent.occupied))));
}

Grid load_grid(uint index) {
    if (is_lone_grid) {
        return lone_grid();
    }
    return load_record(surfaces.grids + index);
}

extension Grid {
    bool holds(int3 cell) { return (uint(cell.x) < size.x) & (uint(cell.y) < size.y) & (uint(cell.z) < size.z); }

    /// The lowest node above the leaves that holds `cell`. Its children are 2^shift cells on a side.
    TreeNode lowest_node(uint3 cell, out uint shift) {
        const uint3 entry = cell >> (2 * tree_levels);
        const uint place = entry.x + entry.y * directory_row + entry.z * directory_slice;
        TreeNode node = load_record(surfaces.nodes + (is_lone_grid ? place : directory + place));
        for (shift = 2 * tree_levels - 2; shift > 2; shift -= 2) {
            const Child child = Child.at(cell, shift);
            if (!child.is_in(node.occupied)) {
                break;
            }
            node = load_record(surfaces.nodes + (node.children + child.rank_in(node.occupied)));
        }
        return node;
    }

    /// The material of `cell` below `node`, which stores its leaf. `fills_leaf` tells whether all
    /// 4³ cells of that leaf are the same.
    uint leaf_material(TreeNode node, uint3 cell, out bool fills_leaf) {
        const Child child = Child.at(cell, 2);
        const uint2 leaf = load_leaf(node, child);
        uint* block = (uint*)(surfaces.leaves + node.children);
        const uint word = block[2 * count_children(node.occupied) + child.rank_in(node.occupied)];
        const uint bits = word >> 16;
        uint value = word & 0xFFFF;
        fills_leaf = bits == 0 && all(leaf == ~0u);
        if (bits != 0) {
            const uint bit = Child.at(cell, 0).rank_in(leaf) * bits;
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
        const Child child = Child.at(uint3(cell), shift);
        if (!child.is_in(node.occupied) || !Child.at(uint3(cell), 0).is_in(load_leaf(node, child))) {
            return air;
        }
        return leaf_material(node, uint3(cell), fills_leaf);
    }

    uint material_at(int3 cell) {
        bool fills_leaf;
        return material_at(cell, fills_leaf);
    }
}
