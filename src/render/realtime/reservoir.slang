// What ReSTIR passes between pixels: a point that sends light, for a matte point that receives it.
// A lamp, the sky and a lit wall are all such points, so direct and indirect light share this code.

import core.channels;
import gpu.exact;
import render.realtime.records;
import shade.light_tree;
import surface.place;
import surface.triangle;
import trace.ray;

/// A pixel's matte surface, in 16 bytes.
struct MattePoint {
    float3 position;
    uint normal;

    /// No direction is packed so.
    static const uint no_normal = 0x80008000;

    property bool exists { get { return normal != no_normal; } }

    static MattePoint none() { return { float3(0.0), no_normal }; }

    static MattePoint load(uint4* address) { return bit_cast<MattePoint>(loadAligned<16>(address)); }

    void store(uint4* address) { storeAligned<16>(address, bit_cast<uint4>(this)); }

    Place place() {
        if (is_lone_grid) {
            return { 0, lone_grid().point_at(position), float3(0.0) };
        }
        return Place.at(position);
    }
}

enum Shape {
    /// One side of a surface.
    area,
    distant,
    point,
    spot,
}

/// What `spread` needs of a point's or a spot's falloff. It only compares receivers, so it may be coarse.
struct Falloff {
    /// The sines of half the outer and half the inner angle in 11 bits each, then the logarithm of
    /// the range, or zero for none.
    uint bits;

    static const float steps_in_a_sine = 2047.0 * sqrt(2.0);
    static const float steps_in_an_octave = 48.0;
    /// Of the shortest range, in metres.
    static const float lowest_octave = -8.0;

    static Falloff of(PackedEmitter emitter) {
        const float2 cosines = saturate((float2(0.0, 1.0) - emitter.edge2.y) / max(emitter.edge2.x, 1e-20));
        // The outer angle and the range are rounded up, so that no light which arrives is lost.
        const uint2 sines = min(uint2(sqrt(0.5 - 0.5 * cosines) * steps_in_a_sine + float2(1.0, 0.5)), 2047);
        const float range = (-log2(max(emitter.edge2.z, 1e-20)) - lowest_octave) * steps_in_an_octave + 1.0;
        return { sines.x | sines.y << 11 | (range < 1024.0 ? uint(max(range, 1.0)) : 0) << 22 };
    }

    float at_cosine(float cosine) {
        const float2 sines = float2(uint2(bits, bits >> 11) & 2047) / steps_in_a_sine;
        const float2 cosines = 1.0 - 2.0 * sines * sines;
        const float ramp = saturate((cosine - cosines.x) / max(cosines.y - cosines.x, 1e-6));
        return ramp * ramp;
    }

    float at_distance(float distance) {
        return bits >> 22 == 0 ? 1.0 : range_falloff(distance * exp2(-lowest_octave - float(bits >> 22) / steps_in_an_octave));
    }
}

struct Source {
    Shape shape;
    /// For a distant one, the direction towards it.
    float3 position;
    /// A spot's axis.
    uint normal;
    Falloff falloff;
    /// Paths aim at it, and so its light may come through glass.
    bool is_aimed_at;

    static Source distant(float3 direction, bool is_aimed_at) {
        return { Shape.distant, direction, 0, {}, is_aimed_at };
    }

    static Source area(float3 position, float3 normal, bool is_aimed_at) {
        return { Shape.area, position, pack_octahedral(normal), {}, is_aimed_at };
    }

    /// The point at `position` on the light tree's emitter, seen along `direction`.
    static Source on_emitter(uint link, float3 position, float3 direction) {
        const PackedEmitter emitter = load_emitter(linked_emitter(link));
        if (!links_to_punctual(link)) {
            return area(position, faceforward(emitter.normal(), direction, emitter.normal()), true);
        }
        return { emitter.edge2.x > 0.0 ? Shape.spot : Shape.point, position, pack_octahedral(emitter.edge1), Falloff.of(emitter), true };
    }

    /// Returns the distance.
    float find_from(float3 start, out float3 direction) {
        const float3 offset = position - start;
        const float distance = shape == Shape.distant ? endless : max(length(offset), 1e-9);
        direction = shape == Shape.distant ? position : offset / distance;
        return distance;
    }

    /// The solid angle that a unit of it fills, or for a point the irradiance that a unit gives. The
    /// ratio of two of these is the Jacobian of moving a sample from one receiver to another.
    float spread(float3 direction, float distance) {
        float profile = saturate(-dot(unpack_octahedral(normal), direction));
        if (has_point_lights && (shape == Shape.spot || shape == Shape.point)) {
            profile = (shape == Shape.spot ? falloff.at_cosine(profile) : 1.0) * falloff.at_distance(distance);
        }
        return shape == Shape.distant ? 1.0 : profile / (distance * distance);
    }
}

/// What a source gives a receiver if nothing is in the way, but for a factor of the source's own.
struct Coupling {
    float cosine;
    float spread;

    __init(Source source, MattePoint receiver) {
        float3 direction;
        const float distance = source.find_from(receiver.position, direction);
        cosine = saturate(dot(unpack_octahedral(receiver.normal), direction));
        spread = source.spread(direction, distance);
    }

    property float value { get { return cosine * spread; } }
}

/// One source that stands for many, in 32 bytes.
struct Reservoir {
    Source source;
    /// Its light at the pixel's own receiver, before any glass, times its contribution weight.
    float3 light;
    /// What that glass lets through, as `pack_tint` gives it.
    uint3 tint;
    /// How many frames it counts for.
    float confidence;

    static const uint3 no_tint = uint3(255);

    static uint3 pack_tint(float3 transmittance) { return uint3(sqrt(saturate(transmittance)) * 255.0 + 0.5); }

    float3 transmittance() { return float3(tint * tint) / (255.0 * 255.0); }

    static Reservoir load(uint4* reservoirs, uint pixel) {
        const uint4 place = loadAligned<16>(reservoirs + 2 * pixel);
        const uint4 rest = loadAligned<16>(reservoirs + 2 * pixel + 1);
        const uint3 nibbles = rest.xyz >> 8 & 15;
        return { { Shape(nibbles.x & 3), asfloat(place.xyz), place.w, { rest.w }, (nibbles.x & 4) != 0 },
                 values_of(rest).rgb, rest.xyz & 0xFF, float(nibbles.y << 4 | nibbles.z) };
    }

    void store(uint4* reservoirs, uint pixel, uint dither) {
        const uint kind = uint(source.shape) | uint(source.is_aimed_at) << 2;
        const uint3 nibbles = uint3(kind, uint(confidence) >> 4, uint(confidence) & 15);
        // It would be passed on for ever.
        const float3 finite = is_finite(dot(light, 1.0)) ? light : 0.0;
        storeAligned<16>(reservoirs + 2 * pixel, uint4(asuint(source.position), source.normal));
        storeAligned<16>(reservoirs + 2 * pixel + 1, uint4(join_words(float4(finite, 0.0), dither, uint4(nibbles << 8 | tint, 0)).xyz, source.falloff.bits));
    }

    /// Adds another's light, and keeps one of the two sources in proportion to its brightness.
    /// Returns whether that is the other's.
    [mutating]
    bool merge(Reservoir other, float random) {
        const float2 weights = float2(mean_channel(light), mean_channel(other.light));
        const bool is_taken = random * (weights.x + weights.y) < weights.y;
        if (is_taken) {
            source = other.source;
            light = other.light;
            tint = other.tint;
        }
        light = light / max(is_taken ? weights.y : weights.x, 1e-37) * (weights.x + weights.y);
        return is_taken;
    }
}
