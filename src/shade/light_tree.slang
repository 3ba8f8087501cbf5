// Picks one of many lights by walking down a tree, taking each child in proportion to the light
// that it may bring (Conty Estevez and Kulla 2018). docs/lights.md describes the estimate.

import shade.sampler;

#include "shade/light_tree.h"

ConstantBuffer<LightTree> light_tree;

/// Any of the three kinds below.
[SpecializationConstant]
const bool has_local_lights = true;
[SpecializationConstant]
const bool has_area_lights = true;
/// Points and spots.
[SpecializationConstant]
const bool has_point_lights = true;
[SpecializationConstant]
const bool has_directional_lights = true;

struct LocalLightSample {
    float3 direction;
    /// 1e30 for a directional light.
    float distance;
    /// Mean radiance, or else irradiance, over the PDF; zero if there is no sample.
    float3 weight;
    /// Per solid angle, with the pick. Zero for a light that only its own samples can find.
    float pdf;
    bool is_area;
    uint64_t surface;
    /// Of the point on an area, along its two edges.
    float2 coordinates;
    /// To the emitter; zero for a directional light.
    uint link;
}

PackedEmitter load_emitter(uint index) {
    uint4* words = (uint4*)(light_tree.emitters + index);
    const uint4 a = loadAligned<16>(words);
    const uint4 b = loadAligned<16>(words + 1);
    const uint4 c = loadAligned<16>(words + 2);
    const uint4 d = loadAligned<16>(words + 3);
    return { asfloat(a.xyz), a.w, asfloat(b.xyz), b.w,
             asfloat(c.xyz), c.w, asfloat(d.xyz), asfloat(d.w) };
}

LightNode load_light_node(uint index) {
    uint4* words = (uint4*)(light_tree.nodes + index);
    const uint4 a = loadAligned<16>(words);
    const uint4 b = loadAligned<16>(words + 1);
    return { asfloat(a.xyz), a.w, b.xy, b.zw };
}

uint linked_emitter(uint link) {
    return link & ~(link_is_leaf | link_is_punctual);
}

bool links_to_punctual(uint link) {
    return has_point_lights && (link & link_is_punctual) != 0;
}

/// KHR_lights_punctual's, at this share of the range.
float range_falloff(float share) {
    const float square = min(share, 1.0) * min(share, 1.0);
    return 1.0 - square * square;
}

extension PackedEmitter {
    uint64_t surface() { return uint64_t(surface_high) << 32 | surface_low; }

    /// Of an area.
    float3 normal() { return normalize(cross(edge1, edge2)); }

    /// Of a point or a spot, for a viewer who looks along `direction` from `distance`.
    float falloff(float3 direction, float distance) {
        const float ramp = saturate(edge2.y - edge2.x * dot(edge1, direction));
        return ramp * ramp * range_falloff(distance * edge2.z);
    }

    /// Per solid angle, for an area that is picked with `chance`. Zero from behind, and where a
    /// viewer who touches it or lies in its plane would take floats out of their range: a surface's
    /// own samples then have the whole weight.
    float area_pdf(float chance, float3 direction, float distance) {
        const float facing = -dot(normal(), direction);
        const float cosine = (flags & emitter_is_two_sided) != 0 ? abs(facing) : facing;
        const float pdf = chance * distance * distance / (area * max(cosine, 1e-6));
        return cosine > 1e-6 && pdf > 1e-20 && pdf < 1e30 ? pdf : 0.0;
    }
}

/// The point that is lit.
struct Receiver {
    float3 position;
    /// Zero if light from all sides counts.
    float3 normal;
    /// Mirrors may bring it light that sets out in any direction.
    bool sees_all_sides = false;

    /// An estimate of the irradiance from a node, which is zero only if none can arrive.
    float importance(LightNode node) {
        const float3 half_sides =
            asfloat(uint3(node.halves.x << 16, node.halves.x & 0xFFFF0000u, node.halves.y << 16));
        const float3 offset = node.centre - position;
        // Near a box and inside it, the distance to its centre says little.
        const float inverse_distance =
            rsqrt(dot(offset, offset) + 0.2 * dot(half_sides, half_sides) + 1e-12);

        // Each cosine takes the box's most favourable corner.
        const float height = dot(normal, offset) + dot(abs(normal), half_sides);
        const float cosine = all(normal == 0.0) ? 1.0 : saturate(height * inverse_distance);
        float share = dot(unpackUnorm4x8ToFloat(node.intensities.x).xyz,
                          saturate((half_sides - offset) * inverse_distance)) +
                      dot(unpackUnorm4x8ToFloat(node.intensities.y).xyz,
                          saturate((half_sides + offset) * inverse_distance));
        if (sees_all_sides) {
            share = 1.0;
        } else if (links_to_punctual(node.link)) {
            share = load_emitter(linked_emitter(node.link)).falloff(offset * inverse_distance, length(offset));
        }
        return asfloat(node.halves.y & 0xFFFF0000u) * share * cosine * inverse_distance *
               inverse_distance;
    }
}

/// The two ways down from a node.
struct Fork {
    uint2 links;
    /// Both zero if neither child can light the receiver.
    float2 chances;

    __init(uint split, Receiver receiver) {
        const LightNode first = load_light_node(2 * split - 2);
        const LightNode second = load_light_node(2 * split - 1);
        const float2 importances = float2(receiver.importance(first), receiver.importance(second));
        links = uint2(first.link, second.link);
        chances = importances / max(importances.x + importances.y, 1e-37);
    }
}

/// A run of choices from one stratified number. That has too few bits for a deep tree, so when half
/// of them are spent, a hash takes over.
struct Chooser {
    float random;
    uint entropy;
    /// Of all the choices so far.
    float chance;
    /// Of those since `random` was new.
    float recent_chance;

    /// Whether the first of two is taken.
    [mutating]
    bool choose(float2 chances) {
        const bool is_first = random < chances.x || chances.y == 0.0;
        const float taken = is_first ? chances.x : chances.y;
        random = (is_first ? random : random - chances.x) / max(taken, 1e-37);
        chance *= taken;
        recent_chance *= taken;
        if (recent_chance < exp2(-11.0)) {
            entropy = pcg_hash(entropy);
            random = float(entropy >> 8) * exp2(-24.0);
            recent_chance = 1.0;
        }
        return is_first;
    }
}

LocalLightSample sample_directional(float chance, float random) {
    // An index, because lavapipe 26.2 reads through a pointer that a loop carries even when no
    // thread is in the loop.
    PackedDirectional* lights = light_tree.directionals;
    uint index = 0;
    for (; index + 1 < light_tree.directional_count && random >= lights[index].chance; ++index) {
        random -= lights[index].chance;
    }
    PackedDirectional* light = lights + index;
    return { light->towards, 1e30, light->irradiance / (chance * light->chance), 0.0, false, 0,
             float2(0.0), 0 };
}

/// Heitz's (2019) map of little distortion from the unit square to the half where x + y < 1.
float2 fold_to_triangle(float2 square) {
    return square - 0.5 * min(square.x, square.y);
}

LocalLightSample sample_emitter(uint link, float chance, float3 position, float2 random) {
    const PackedEmitter emitter = load_emitter(linked_emitter(link));
    LocalLightSample sample = {};
    sample.link = link;
    sample.is_area = has_area_lights && !links_to_punctual(link);
    float3 offset = emitter.position - position;
    if (sample.is_area) {
        sample.surface = emitter.surface();
        sample.coordinates =
            (emitter.flags & emitter_is_triangle) != 0 ? fold_to_triangle(random) : random;
        offset += sample.coordinates.x * emitter.edge1 + sample.coordinates.y * emitter.edge2;
    }
    sample.distance = length(offset);
    sample.direction = offset / max(sample.distance, 1e-18);
    if (sample.is_area) {
        sample.pdf = emitter.area_pdf(chance, sample.direction, sample.distance);
        sample.weight = sample.pdf > 0.0 ? emitter.emission / sample.pdf : 0.0;
    } else {
        const float spread = chance * dot(offset, offset);
        sample.weight =
            spread > 1e-20 ? emitter.emission * (emitter.falloff(sample.direction, sample.distance) / spread) : 0.0;
    }
    return sample;
}

/// Leaves `chooser` with the pick's chance. Returns a link to an emitter, or zero for the directional
/// lights. `receiver` is in the emitters' space.
uint pick_local_light(Receiver receiver, float pick_random, float2 random, out Chooser chooser) {
    const uint entropy =
        pcg_hash(pcg_hash(asuint(random.x)) + asuint(random.y)) + asuint(pick_random);
    chooser = { pick_random, entropy, 1.0, 1.0 };
    if (has_directional_lights) {
        const bool is_tree =
            chooser.choose(float2(light_tree.tree_chance, 1.0 - light_tree.tree_chance));
        if (!is_tree || !(has_area_lights || has_point_lights)) {
            return 0;
        }
    }
    uint link = light_tree.root_link;
    while ((link & link_is_leaf) == 0) {
        const Fork fork = Fork(link, receiver);
        link = chooser.choose(fork.chances) ? fork.links.x : fork.links.y;
    }
    return link;
}

/// One sample of all the emitters and directional lights. A `normal` that is not zero passes over
/// emitters that lie behind it.
LocalLightSample sample_local_light(float3 position, float3 normal, float pick_random,
                                    float2 random) {
    if (!has_local_lights) {
        return {};
    }
    position += light_tree.render_origin;
    Chooser chooser;
    const uint link = pick_local_light({ position, normal }, pick_random, random, chooser);
    if (has_directional_lights && (link == 0 || !(has_area_lights || has_point_lights))) {
        return sample_directional(chooser.chance, chooser.random);
    }
    return sample_emitter(link, chooser.chance, position, random);
}

uint find_emitter(uint64_t surface) {
    const uint low = uint(surface);
    const uint high = uint(surface >> 32);
    PackedEmitter* emitters = light_tree.emitters;
    for (uint slot = surface_hash(low, high);; ++slot) {
        const uint index = light_tree.slots[slot & light_tree.slot_mask];
        if (index == no_emitter ||
            (emitters[index].surface_low == low && emitters[index].surface_high == high)) {
            return index;
        }
    }
}

/// With which `sample_local_light`, given the same `position` and `normal`, would have chosen the
/// point of `surface` that lies at `distance` along `direction`. Zero if that is no emitter.
float local_light_pdf(float3 position, float3 normal, uint64_t surface, float3 direction,
                      float distance) {
    const uint index = has_area_lights ? find_emitter(surface) : no_emitter;
    if (index == no_emitter) {
        return 0.0;
    }
    position += light_tree.render_origin;
    float chance = light_tree.tree_chance;
    for (uint link = light_tree.root_link; (link & link_is_leaf) == 0;) {
        const Fork fork = Fork(link, { position, normal });
        chance *= index < link ? fork.chances.x : fork.chances.y;
        link = index < link ? fork.links.x : fork.links.y;
    }
    return load_emitter(index).area_pdf(chance, direction, distance);
}
