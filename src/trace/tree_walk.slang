// Walks the voxel tree from one empty box to the next. Each step leaves through exactly one face and
// never moves back along any axis, so rounding can neither open a crack nor start a loop.
//
// The walk is mirrored so that every axis rises. A mirrored cell is kept as the bits of the float
// 1.5 * 2^23 + cell: integer and float instructions both work on it exactly, with no conversions.

import core.channels;
import gpu.exact;
import gpu.subgroup;
import surface.voxel_tree;
import trace.ray;

static const int cell_zero = 0x4B400000;

/// The children of a node that a ray towards `octant` can still reach from `child`.
uint2 find_children_ahead(uint octant, Child child) {
    const uint index = 63 - child.gap;
    const uint3 at = uint3(index, index >> 2, index >> 4) & 3;
    const uint3 ahead = select((octant & uint3(1, 2, 4)) != 0, (2 << at) - 1, (15 << at) & 15);
    const uint plane = ahead.x * ((ahead.y | ahead.y << 3 | ahead.y << 6 | ahead.y << 9) & 0x1111);
    return plane * ((uint2(ahead.z, ahead.z >> 2) * 0x8001) & 0x10001);
}

#ifdef LUXEL_TRACER_COMPUTE
/// On a CPU it costs more than it saves.
groupshared uint2 children_ahead_table[8 * 64];

/// Every thread of a group calls this before any of them walks.
void prepare_tree_walks(uint thread, uint group_size) {
    if (has_voxels && !runs_on_cpu) {
        for (uint entry = thread; entry < 8 * 64; entry += group_size) {
            children_ahead_table[entry] = find_children_ahead(entry / 64, { entry % 64 });
        }
        GroupMemoryBarrierWithGroupSync();
    }
}

uint2 children_ahead(uint octant, Child child) {
    return runs_on_cpu ? find_children_ahead(octant, child) : children_ahead_table[octant * 64 + child.gap];
}
#else
// The other tracers seldom walk, and may have no shared memory.
uint2 children_ahead(uint octant, Child child) {
    return find_children_ahead(octant, child);
}
#endif

/// Half a cell on a device whose sums round towards zero, as Vulkan allows, and nothing if they round
/// to the nearest. To ask for that mode would make NVIDIA's kernels three times slower.
float rounding_bias(float cell) {
    return exact_sum(float1(cell), float1(0.75)).x == cell ? 0.5 : 0.0;
}

struct TreeWalk {
    Grid grid;
    /// XOR with this turns a mirrored cell into the tree's own, and back.
    int3 mirror;
    /// One bit for each mirrored axis.
    uint octant;
    float3 origin_cell;
    /// The origin's offset from its cell's centre, and the bias that rounding needs.
    float3 off_centre;
    float3 speed;
    float3 slowness;
    /// The distances at which the ray leaves its first cell.
    float3 first_exits;

    int3 cell;
    int3 tree_cell;
    /// At which `cell` was entered.
    float distance;
    /// The first of these to equal that names the axis of entry; if neither does, it is z.
    float2 crossings;

    static const float unmoved = -2.0;

    __init(Grid target, GridRay ray) {
        const bool3 falls = ray.direction < 0.0;
        grid = target;
        mirror = select(falls, int3(cell_zero - 1), int3(cell_zero));
        octant = uint(falls.x) | uint(falls.y) << 1 | uint(falls.z) << 2;
        cell = cell_zero + select(falls, ~ray.origin.cell, ray.origin.cell);
        origin_cell = asfloat(cell);
        off_centre = select(falls, 0.5 - ray.origin.offset, ray.origin.offset - 0.5) + rounding_bias(origin_cell.x);
        speed = abs(ray.direction);
        slowness = 1.0 / max(speed, 1e-20);
        first_exits = select(falls, ray.origin.offset, 1.0 - ray.origin.offset) * slowness;
        tree_cell = cell ^ mirror;
        distance = 0.0;
        crossings = unmoved;
    }

    property bool has_moved { get { return crossings.x != unmoved; } }
    property bool3 entry_axes {
        get {
            const bool along_x = crossings.x == distance;
            const bool along_y = !along_x && crossings.y == distance;
            return bool3(along_x, along_y, !along_x && !along_y);
        }
    }
    /// A ray that falls along an axis enters by the high face.
    property uint face {
        get {
            const uint axis = entry_axes.x ? 0 : entry_axes.y ? 1 : 2;
            return has_moved ? 2 * axis + (octant >> axis & 1) : face_buried;
        }
    }

    /// The distance at which the ray leaves these cells, along each axis.
    float3 exits(int3 last) { return mad(exact_sum(asfloat(last), -origin_cell), slowness, first_exits); }

    int3 current_cell() { return asint(exact_sum(mad(speed, distance, off_centre), origin_cell)); }

    [mutating]
    void move_to(int3 next) {
        cell = next;
        tree_cell = next ^ mirror;
    }

    /// Moves from outside to the first cell within the tree's bounds, if there is one.
    [mutating]
    void enter() {
        const int3 first = cell_zero - select(mirror != cell_zero, int3(grid.size), int3(0));
        const int3 last = first + int3(grid.size) - 1;
        const float3 entries = select(cell < first, exits(first - 1), float3(-1.0));
        distance = max_channel(entries);
        if (all(cell <= last) && distance <= min_channel(exits(last))) {
            crossings = entries.xy;
            move_to(select(entry_axes, first, clamp(current_cell(), max(cell, first), last)));
        }
    }

    /// Steps out of the box that runs from `cell` to `last`.
    [mutating]
    void leave(int3 last) {
        const float3 leaves = exits(last);
        distance = min_channel(leaves);
        crossings = leaves.xy;
        move_to(select(entry_axes, asint(exact_sum(asfloat(last), float3(1.0))), min(max(current_cell(), cell), last)));
    }

    /// Leaves as large an empty box as the nodes show. Returns false if the cell is filled.
    [mutating]
    bool cross_air() {
        const uint3 at = uint3(tree_cell);
        uint shift;
        const TreeNode node = grid.lowest_node(at, shift);
        const uint distances = uint(join_halves(uint2(node.children, node.more_distances)) >> (8 * octant));
        const int further = all(node.occupied == 0) ? int(distances & 0xFF) : 0;
        uint2 occupied = node.occupied;
        Child child = Child.at(at, shift);
        int child_side = 1 << shift;
        bool is_filled = child.is_in(occupied);
        if (is_filled) {
            occupied = load_leaf(node, child);
            child_side = 1;
            child = Child.at(at, 0);
            is_filled = child.is_in(occupied);
        }
        if (!is_filled) {
            const uint2 ahead = occupied & children_ahead(octant, child);
            const int children = (ahead.x | ahead.y) == 0 ? 4 : child.has_octet_in(occupied) ? 1 : 2;
            leave((cell | (children * child_side - 1)) + (further << (2 * tree_levels)));
        }
        return !is_filled;
    }

    /// If the cell is clear, goes on to the first one of another material. Returns the one it has crossed.
    [mutating]
    uint cross_clear_voxels() {
        for (uint medium = air;;) {
            bool fills_leaf;
            const uint material = grid.material_at(tree_cell, fills_leaf);
            if (medium == air ? !is_clear(material) : material != medium) {
                return medium;
            }
            medium = material;
            leave(fills_leaf ? cell | 3 : cell);
        }
    }
}

/// A shared walk pauses when only this share of its threads go on.
static const float tree_quorum = 0.4;

/// Where a walk has paused.
struct TreeBookmark {
    bool is_set;
    int3 cell;
    float distance;
    float2 crossings;
}

/// Replaces `hit` and shortens `reach` if the ray meets a boundary of grid `index` within that. It
/// starts from the `bookmark`, if that is set, and sets it if it pauses.
/// In a lone grid it overruns its reach, which saves a test in each step. Among other instances it
/// shortens `medium_end` to where the ray's medium gives way to air, even beyond that reach.
bool walk_tree(Ray ray, uint index, Turn turn, inout TreeBookmark bookmark, inout float reach, inout float medium_end,
               inout Hit hit) {
    const Grid grid = load_grid(index);
    TreeWalk walk = TreeWalk(grid, GridRay.from(ray, index, grid));
    if (bookmark.is_set) {
        walk.move_to(bookmark.cell);
        walk.crossings = bookmark.crossings;
        walk.distance = bookmark.distance;
    } else if (turn.has_ray && !grid.holds(walk.tree_cell)) {
        walk.enter();
    }
    bool walks = turn.has_ray & grid.holds(walk.tree_cell);
    const Quorum quorum = Quorum(tree_quorum, walks, turn.is_shared);
    while (quorum.is_met(walks)) {
        [ForceUnroll]
        for (int step = 0; step < 2; ++step) {
            // A shared walk counts its threads at every second step, and keeps only one form of its cell.
            if (walks && (step == 0 || turn.is_shared)) {
                if (turn.is_shared) {
                    walk.move_to(walk.cell);
                }
                walks = walk.cross_air() && (grid.holds(walk.tree_cell) & (is_lone_grid || walk.distance < reach));
            }
        }
    }
    walk.move_to(walk.cell);
    bookmark = { walks, walk.cell, walk.distance, walk.crossings };
    if (!turn.has_ray || walks || !grid.holds(walk.tree_cell)) {
        return false;
    }
    float margin = 0.0;
    if (has_clear_voxels && !walk.has_moved) {
        const uint crossed = walk.cross_clear_voxels();
        if (!is_lone_grid && grid.material_at(walk.tree_cell) == air) {
            margin = contact_margin(ray.origin, walk.distance);
            medium_end = crossed == ray.medium ? min(medium_end, walk.distance) : medium_end;
        }
    }
    if (walk.distance + margin >= reach) {
        return false;
    }
    reach = walk.distance + margin;
    // A ray may leave clear voxels for cell -1, of which the mirror gives only the low 23 bits.
    hit = Hit.on_voxel(index, has_clear_voxels ? walk.tree_cell << 9 >> 9 : walk.tree_cell, walk.face);
    return true;
}

/// The same without a pause.
bool walk_tree(Ray ray, uint index, inout float reach, inout float medium_end, inout Hit hit) {
    TreeBookmark bookmark = {};
    return walk_tree(ray, index, Turn.alone(), bookmark, reach, medium_end, hit);
}
