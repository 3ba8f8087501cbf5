// Walks the voxel tree from one empty box to the next. Each step leaves through exactly one face and
// never moves back along any axis, so rounding can neither open a crack nor start a loop.
//
// The walk is mirrored so that every axis rises. A mirrored cell is kept as the bits of the float
// 1.5 * 2^23 + cell: integer and float instructions both work on it exactly, with no conversions.

import surface.voxel_tree;
import trace.ray;

#ifndef SKIP
#define SKIP 1
#endif
#ifndef LUT
#define LUT 0
#endif

static const int cell_zero = 0x4B400000;

/// An addition that the driver may not regroup, for rounding that is relied on.
float3 exact_sum(float3 a, float3 b) {
    return spirv_asm {
        %sum:$$float3 = OpFAdd $a $b;
        OpDecorate %sum NoContraction;
        result:$$float3 = OpCopyObject %sum
    };
}

/// The children of a node that a ray towards `octant` can still reach from child `index`.
uint2 compute_ahead(uint index, uint octant, uint reach) {
    const uint3 at = uint3(index, index >> 2, index >> 4) & 3;
    const uint run = (1u << reach) - 1;
    const uint3 span = select((octant & uint3(1, 2, 4)) != 0, (run << (4 - reach)) >> (3 - at), run << at) & 15;
    const uint rows = ((span.y | span.y << 3 | span.y << 6 | span.y << 9) & 0x1111) * span.x;
    return rows * uint2((span.z & 1) | (span.z & 2) << 15, (span.z >> 2 & 1) | (span.z & 8) << 13);
}

#if SKIP == 1
groupshared uint2 ahead_table[512];
#elif SKIP == 2
groupshared uint4 ahead_table[512];
#endif

void prepare_tree_tracer(uint thread, uint group_size) {
#if SKIP > 0
    for (uint entry = thread; entry < 512; entry += group_size) {
#if SKIP == 1
        ahead_table[entry] = compute_ahead(entry % 64, entry / 64, 4);
#else
        ahead_table[entry] = uint4(compute_ahead(entry % 64, entry / 64, 4), compute_ahead(entry % 64, entry / 64, 2));
#endif
    }
    GroupMemoryBarrierWithGroupSync();
#endif
}

struct TreeTracer : ITracer {
    static const bool is_resumable = true;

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
    /// The axis along which `cell` was entered; 3 at the origin.
    uint axis;

    /// The distance at which the ray leaves these cells, along each axis.
    float3 exits(int3 last) { return mad(exact_sum(asfloat(last), -origin_cell), slowness, first_exits); }

    int3 cell_at(float distance) {
        return asint(exact_sum(mad(speed, distance, off_centre), origin_cell));
    }

    bool is_inside() { return all(uint3(cell ^ mirror) < voxel_tree.size); }

    [mutating]
    bool begin(Ray ray, bool any_hit, bool from_surface) {
        const bool3 falls = ray.direction < 0.0;
        mirror = select(falls, int3(cell_zero - 1), int3(cell_zero));
        octant = uint(falls.x) | uint(falls.y) << 1 | uint(falls.z) << 2;
        cell = cell_zero + select(falls, ~ray.origin.cell, ray.origin.cell);
        origin_cell = asfloat(cell);
        off_centre = select(falls, 0.5 - ray.origin.offset, ray.origin.offset - 0.5);
        speed = abs(ray.direction);
        slowness = 1.0 / max(speed, 1e-20);
        first_exits = select(falls, ray.origin.offset, 1.0 - ray.origin.offset) * slowness;
        axis = 3;
        return is_inside() || enter(falls);
    }

    /// Moves to the first cell within the tree's bounds, if there is one.
    [mutating]
    bool enter(bool3 falls) {
        const int3 first = cell_zero - select(falls, int3(voxel_tree.size), int3(0));
        const int3 last = first + int3(voxel_tree.size) - 1;
        const float3 entries = select(cell < first, exits(first - 1), float3(-1.0));
        const float3 leaves = exits(last);
        const float distance = max(entries.x, max(entries.y, entries.z));
        if (any(cell > last) || distance > min(leaves.x, min(leaves.y, leaves.z))) {
            return false;
        }
        axis = entries.x == distance ? 0 : entries.y == distance ? 1 : 2;
        cell = select(is_axis(axis), first, clamp(cell_at(distance), max(cell, first), last));
        return is_inside();
    }

    [mutating]
    bool advance() {
        const uint3 at = uint3(cell ^ mirror);
        uint shift;
        const TreeNode node = lowest_node(at, shift);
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
        const int further = all(occupied == 0) ? int((distances >> (octant % 4 * 8)) & 0xFF) << (2 * tree_levels) : 0;
#if SKIP == 2
        const uint4 masks = ahead_table[octant * 64 + index];
        const int steps = all((occupied & masks.xy) == 0) ? 3 : all((occupied & masks.zw) == 0) ? 1 : 0;
        leave(min((cell | ((1 << shift) - 1)) + (steps << shift), cell | ((4 << shift) - 1)) + further);
#else
#if SKIP == 1
        const bool clear = all((occupied & ahead_table[octant * 64 + index]) == 0);
#else
        const bool clear = all(occupied == 0);
#endif
        const int side = clear ? 4 : (uint(as_mask(occupied) >> (index & 0x2A)) & 0x00330033) == 0 ? 2 : 1;
        leave((cell | ((side << shift) - 1)) + further);
#endif
        return is_inside();
    }

    /// Steps out of the empty box that runs from `cell` to `last`.
    [mutating]
    void leave(int3 last) {
        const float3 leaves = exits(last);
        const float distance = min(leaves.x, min(leaves.y, leaves.z));
        const bool along_x = leaves.x == distance;
        const bool along_y = !along_x && leaves.y == distance;
        axis = along_x ? 0 : along_y ? 1 : 2;
        cell = select(bool3(along_x, along_y, !along_x && !along_y), last + 1,
                      min(max(cell_at(distance), cell), last));
    }

    Hit hit() {
        // A ray that falls along an axis enters through the high face. Axis 3 gives `face_buried`.
        return { cell ^ mirror, is_inside() ? 2 * axis + (octant >> axis & 1) : face_none };
    }
}
