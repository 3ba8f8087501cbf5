// Walks the voxel tree from one empty box to the next. Each step leaves through exactly one face and
// never moves back along any axis, so rounding can neither open a crack nor start a loop.
//
// The walk is mirrored so that every axis rises. A mirrored cell is kept as the bits of the float
// 1.5 * 2^23 + cell: integer and float instructions both work on it exactly, with no conversions.

import core.channels;
import gpu.exact;
import surface.voxel_tree;
import trace.ray;

static const int cell_zero = 0x4B400000;

/// The children of a node that a ray towards `octant` can still reach from child `index`.
uint2 find_children_ahead(uint octant, uint index) {
    const uint3 at = uint3(index, index >> 2, index >> 4) & 3;
    const uint3 ahead = select((octant & uint3(1, 2, 4)) != 0, (2 << at) - 1, (15 << at) & 15);
    const uint plane = ahead.x * ((ahead.y | ahead.y << 3 | ahead.y << 6 | ahead.y << 9) & 0x1111);
    return plane * ((uint2(ahead.z, ahead.z >> 2) * 0x8001) & 0x10001);
}

#ifdef LUXEL_TRACER_COMPUTE
groupshared uint2 children_ahead_table[8 * 64];

/// Every thread of a group calls this before any of them walks.
void prepare_tree_walks(uint thread, uint group_size) {
    if (has_voxels) {
        for (uint entry = thread; entry < 8 * 64; entry += group_size) {
            children_ahead_table[entry] = find_children_ahead(entry / 64, entry % 64);
        }
        GroupMemoryBarrierWithGroupSync();
    }
}

uint2 children_ahead(uint octant, uint index) {
    return children_ahead_table[octant * 64 + index];
}
#else
// The other tracers seldom walk, and may have no shared memory.
uint2 children_ahead(uint octant, uint index) {
    return find_children_ahead(octant, index);
}
#endif

struct TreeWalk {
    Grid grid;
    /// XOR with this turns a mirrored cell into the tree's own, and back.
    int3 mirror;
    /// One bit for each mirrored axis.
    uint octant;
    float3 origin_cell;
    /// The origin's offset from its cell's centre.
    float3 off_centre;
    float3 speed;
    float3 slowness;
    /// The distances at which the ray leaves its first cell.
    float3 first_exits;

    int3 cell;
    /// The axis along which `cell` was entered, and at what distance.
    uint axis;
    float distance;

    static const uint no_axis = 3;

    __init(Grid target, GridRay ray) {
        const bool3 falls = ray.direction < 0.0;
        grid = target;
        mirror = select(falls, int3(cell_zero - 1), int3(cell_zero));
        octant = uint(falls.x) | uint(falls.y) << 1 | uint(falls.z) << 2;
        cell = cell_zero + select(falls, ~ray.origin.cell, ray.origin.cell);
        origin_cell = asfloat(cell);
        off_centre = select(falls, 0.5 - ray.origin.offset, ray.origin.offset - 0.5);
        speed = abs(ray.direction);
        slowness = 1.0 / max(speed, 1e-20);
        first_exits = select(falls, ray.origin.offset, 1.0 - ray.origin.offset) * slowness;
        axis = no_axis;
        distance = 0.0;
    }

    property int3 tree_cell { get { return cell ^ mirror; } }
    /// A ray that falls along an axis enters by the high face.
    property uint face { get { return axis == no_axis ? face_buried : 2 * axis + (octant >> axis & 1); } }

    /// The distance at which the ray leaves these cells, along each axis.
    float3 exits(int3 last) { return mad(exact_sum(asfloat(last), -origin_cell), slowness, first_exits); }

    int3 current_cell() { return asint(exact_sum(mad(speed, distance, off_centre), origin_cell)); }

    /// Moves from outside to the first cell within the tree's bounds, if there is one.
    [mutating]
    void enter() {
        const int3 first = cell_zero - select(mirror != cell_zero, int3(grid.size), int3(0));
        const int3 last = first + int3(grid.size) - 1;
        const float3 entries = select(cell < first, exits(first - 1), float3(-1.0));
        distance = max_channel(entries);
        if (all(cell <= last) && distance <= min_channel(exits(last))) {
            axis = entries.x == distance ? 0 : entries.y == distance ? 1 : 2;
            cell = select(is_axis(axis), first, clamp(current_cell(), max(cell, first), last));
        }
    }

    /// Steps out of the box that runs from `cell` to `last`.
    [mutating]
    void leave(int3 last) {
        const float3 leaves = exits(last);
        distance = min_channel(leaves);
        const bool along_x = leaves.x == distance;
        const bool along_y = !along_x && leaves.y == distance;
        axis = along_x ? 0 : along_y ? 1 : 2;
        cell = select(bool3(along_x, along_y, !along_x && !along_y), last + 1,
                      min(max(current_cell(), cell), last));
    }

    /// Leaves as large an empty box as the nodes show. Returns false if the cell is filled.
    [mutating]
    bool cross_air() {
        const uint3 at = uint3(tree_cell);
        uint shift;
        const TreeNode node = grid.lowest_node(at, shift);
        uint2 occupied = node.occupied;
        uint index = child_index(at, shift);
        if (has_child(occupied, index)) {
            occupied = load_leaf(node, index);
            shift = 0;
            index = child_index(at, 0);
            if (has_child(occupied, index)) {
                return false;
            }
        }
        const uint distances = octant < 4 ? node.children : node.more_distances;
        const uint entries = all(occupied == 0) ? (distances >> (octant % 4 * 8)) & 0xFF : 0;
        const bool rest_is_empty = all((occupied & children_ahead(octant, index)) == 0);
        const bool octet_is_empty = (uint(as_mask(occupied) >> (index & 0x2A)) & 0x00330033) == 0;
        const int side = rest_is_empty ? 4 : octet_is_empty ? 2 : 1;
        leave((cell | ((side << shift) - 1)) + int(entries << (2 * tree_levels)));
        return true;
    }

    /// If the cell is clear, goes on to the first one of another material.
    [mutating]
    void cross_clear_voxels() {
        for (uint medium = air;;) {
            bool fills_leaf;
            const uint material = grid.material_at(tree_cell, fills_leaf);
            if (medium == air ? !is_clear(material) : material != medium) {
                return;
            }
            medium = material;
            leave(fills_leaf ? cell | 3 : cell);
        }
    }
}

/// Replaces `hit` and shortens `reach` if the ray meets a boundary of grid `index` within that.
/// Without `heeds_reach` the walk saves a test in each step.
bool walk_tree(Ray ray, uint index, bool heeds_reach, inout float reach, inout Hit hit) {
    const Grid grid = load_grid(index);
    TreeWalk walk = TreeWalk(grid, GridRay.from(ray, index, grid));
    if (!grid.holds(walk.tree_cell)) {
        walk.enter();
    }
    bool walks = grid.holds(walk.tree_cell);
    while (walks) {
        walks = walk.cross_air() && grid.holds(walk.tree_cell) && (!heeds_reach || walk.distance < reach);
    }
    if (!grid.holds(walk.tree_cell)) {
        return false;
    }
    if (has_clear_voxels && walk.axis == TreeWalk.no_axis) {
        walk.cross_clear_voxels();
        if (!is_lone_grid && grid.material_at(walk.tree_cell) == air) {
            walk.distance += contact_margin(ray.origin, walk.distance);
        }
    }
    if (walk.distance >= reach) {
        return false;
    }
    reach = walk.distance;
    // A ray may leave clear voxels for cell -1, of which the mirror gives only the low 23 bits.
    hit = Hit.on_voxel(index, has_clear_voxels ? walk.tree_cell << 9 >> 9 : walk.tree_cell, walk.face);
    return true;
}
