// Walks a compressed wide BVH, nearer children first. Rounding can only add to the boxes it opens.

import core.channels;
import surface.surfaces;

#include "trace/compute_world.h"

ConstantBuffer<ComputeWorld> compute_world;

interface IItemVisitor {
    /// May shorten `reach`. Returns true to end the walk.
    [mutating]
    bool visit(uint item, inout float reach);
}

float byte_of(uint2 bytes, int slot) {
    return float(bytes[slot / 4] >> (slot % 4 * 8) & 0xFF);
}

struct BoxTest {
    float3 origin;
    float3 slowness;

    /// The bits of `contents` that belong to the slots whose boxes the ray meets.
    uint met_contents(WideNode node, float reach) {
        const float3 steps = asfloat(uint3(node.steps.x << 16, node.steps.x & 0xFFFF0000u, node.steps.y));
        const float3 per_step = steps * slowness;
        const float3 at_zero = (node.origin - origin) * slowness;
        const float leeway = 1.0 + exp2(-20.0);
        const float3 far_per_step = per_step * leeway;
        const float3 far_at_zero = at_zero * leeway;

        const bool3 falls = slowness < 0.0;
        const WideAxis x = { select(falls.x, node.x.highs, node.x.lows), select(falls.x, node.x.lows, node.x.highs) };
        const WideAxis y = { select(falls.y, node.y.highs, node.y.lows), select(falls.y, node.y.lows, node.y.highs) };
        const WideAxis z = { select(falls.z, node.z.highs, node.z.lows), select(falls.z, node.z.lows, node.z.highs) };
        uint met = 0;
        [ForceUnroll]
        for (int slot = 0; slot < 8; ++slot) {
            const float3 nears = float3(byte_of(x.lows, slot), byte_of(y.lows, slot), byte_of(z.lows, slot));
            const float3 fars = float3(byte_of(x.highs, slot), byte_of(y.highs, slot), byte_of(z.highs, slot));
            // As integers these order the same wherever it matters, and some GPUs compare three at once.
            const int3 entries = asint(mad(nears, per_step, at_zero));
            const int3 exits = asint(mad(fars, far_per_step, far_at_zero));
            if (max(max(entries.x, entries.y), max(entries.z, 0)) <= min(min(exits.x, exits.y), min(exits.z, asint(reach * leeway)))) {
                met |= 7u << (3 * slot) | 1u << (24 + slot);
            }
        }
        return met & node.contents;
    }
}

/// Moves bit s of a byte to bit s ^ `order`.
uint reorder_slots(uint slots, uint order) {
    slots = (order & 1) != 0 ? (slots & 0x55) << 1 | (slots >> 1 & 0x55) : slots;
    slots = (order & 2) != 0 ? (slots & 0x33) << 2 | (slots >> 2 & 0x33) : slots;
    return (order & 4) != 0 ? (slots & 0x0F) << 4 | slots >> 4 : slots;
}

uint rank_of(uint bits, uint bit) {
    return countbits(bits & ((1u << bit) - 1));
}

/// A node's children that are still to be opened.
struct Siblings {
    uint first;
    /// The low byte has those that wait, the nearest highest; the next has the slots with nodes.
    uint slots;

    property bool waits { get { return (slots & 0xFF) != 0; } }

    [mutating]
    uint take_nearest(uint order) {
        const uint turn = firstbithigh(slots & 0xFF);
        slots ^= 1u << turn;
        return first + rank_of(slots >> 8, turn ^ order);
    }
}

/// Returns whether the visitor ended the walk.
bool walk_bvh<Visitor : IItemVisitor>(uint root, float3 origin, float3 direction, inout float reach, inout Visitor visitor) {
    const bool3 falls = direction < 0.0;
    const float3 speed = max(abs(direction), 1e-20);
    const BoxTest test = { origin, 1.0 / select(falls, -speed, speed) };
    const uint order = uint(!falls.x) | uint(!falls.y) << 1 | uint(!falls.z) << 2;

    Siblings stack[wide_stack_size];
    // This only quiets the compiler: no entry is read before it is pushed.
    stack[0] = {};
    uint depth = 0;
    Siblings siblings = { root, 1 };
    bool is_ended = false;
    while (!is_ended && siblings.waits) {
        const WideNode node = load_record(compute_world.nodes + siblings.take_nearest(order));
        const uint met = test.met_contents(node, reach);
        if (met >> 24 != 0) {
            if (siblings.waits) {
                stack[depth++] = siblings;
            }
            siblings = { node.first_child, (node.contents >> 24) << 8 | reorder_slots(met >> 24, order) };
        } else if (!siblings.waits && depth > 0) {
            siblings = stack[--depth];
        }
        for (uint items = met & 0xFFFFFF; items != 0 && !is_ended;) {
            const uint bit = firstbithigh(items);
            items ^= 1u << bit;
            is_ended = visitor.visit(node.first_item + rank_of(node.contents, bit), reach);
        }
    }
    return is_ended;
}
