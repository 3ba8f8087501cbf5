// Walks a compressed wide BVH, nearer children first. Rounding can only add to the boxes it opens.

import core.channels;
import gpu.exact;
import surface.surfaces;

#include "trace/compute_world.h"

ConstantBuffer<ComputeWorld> compute_world;

float biased_byte(uint2 bytes, int slot) {
    return unpackHalf2x16ToFloat((bytes[slot / 4] >> (slot % 2 * 8) & 0x00FF00FF) | compute_world.half_biases)[slot / 2 % 2];
}

struct BoxTest {
    float3 origin;
    float3 slowness;
    /// A slot's turn is its number XOR this.
    uint order;

    __init(float3 start, float3 direction) {
        const bool3 falls = direction < 0.0;
        const float3 speed = max(abs(direction), 1e-20);
        origin = start;
        slowness = 1.0 / select(falls, -speed, speed);
        order = uint(!falls.x) | uint(!falls.y) << 1 | uint(!falls.z) << 2;
    }

    /// The bits of `contents` that belong to the slots whose boxes the ray meets.
    uint met_contents(WideNode node, float reach) {
        const float3 steps = asfloat(uint3(node.steps.x << 16, node.steps.x & 0xFFFF0000u, node.steps.y));
        // Distances are shares of the reach, so that one free clamp heeds both ends of the ray.
        const float leeway = 1.0 + exp2(-20.0);
        const float3 pace = slowness / (clamp(reach, 1e-4, 1e18) * (leeway * leeway * leeway));
        const float3 per_step = exact_product(steps, pace);
        const float3 at_zero = exact_product(exact_fma(steps, float3(-byte_bias), exact_sum(node.origin, -origin)), pace);
        const float3 far_per_step = exact_product(per_step, float3(leeway));
        const float3 far_at_zero = exact_product(at_zero, float3(leeway));

        const bool3 falls = slowness < 0.0;
        const WideAxis x = { select(falls.x, node.x.highs, node.x.lows), select(falls.x, node.x.lows, node.x.highs) };
        const WideAxis y = { select(falls.y, node.y.highs, node.y.lows), select(falls.y, node.y.lows, node.y.highs) };
        const WideAxis z = { select(falls.z, node.z.highs, node.z.lows), select(falls.z, node.z.lows, node.z.highs) };
        uint met = 0;
        [ForceUnroll]
        for (int slot = 0; slot < 8; ++slot) {
            const float3 nears = float3(biased_byte(x.lows, slot), biased_byte(y.lows, slot), biased_byte(z.lows, slot));
            const float3 fars = float3(biased_byte(x.highs, slot), biased_byte(y.highs, slot), biased_byte(z.highs, slot));
            const float3 entries = mad(nears, per_step, at_zero);
            const float3 exits = mad(fars, far_per_step, far_at_zero);
            // As integers these order the same wherever it matters, and some GPUs compare three at once.
            if (max(max(asint(saturate(entries.x)), asint(entries.y)), asint(entries.z)) <
                min(min(asint(saturate(exits.x)), asint(exits.y)), asint(exits.z))) {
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

/// A node's items whose boxes the ray has met.
struct Items {
    uint first;
    /// The node's, and those of them that wait.
    uint contents;
    uint waiting;

    property bool waits { get { return waiting != 0; } }

    [mutating]
    uint take() {
        const uint bit = firstbithigh(waiting);
        waiting ^= 1u << bit;
        return first + rank_of(contents, bit);
    }
}

/// The top level's entries, then a body's. It is kept apart so that all else can be in registers.
static Siblings stack[2 * wide_stack_size];

struct BvhWalk {
    Items items;
    Siblings siblings;
    /// It uses the stack from `floor` to `depth`.
    uint floor;
    uint depth;

    property bool goes_on { get { return items.waits || siblings.waits; } }

    static BvhWalk from(uint root, uint first_free) { return { {}, { root, 1 }, first_free, first_free }; }

    [mutating]
    void stop() {
        items.waiting = 0;
        siblings.slots = 0;
    }

    /// For when it goes on, and no item waits.
    [mutating]
    void open_node(BoxTest test, float reach) {
        const WideNode node = load_record(compute_world.nodes + siblings.take_nearest(test.order));
        const uint met = test.met_contents(node, reach);
        items = { node.first_item, node.contents, met & 0xFFFFFF };
        if (met >> 24 != 0) {
            if (siblings.waits) {
                stack[depth++] = siblings;
            }
            siblings = { node.first_child, (node.contents >> 24) << 8 | reorder_slots(met >> 24, test.order) };
        } else if (!siblings.waits && depth > floor) {
            siblings = stack[--depth];
        }
    }
}
