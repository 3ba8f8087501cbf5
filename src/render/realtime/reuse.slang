// ReSTIR, for direct light (Bitterli and others 2020) or indirect light (Ouyang and others 2021).
//
// A pixel picks one source from three reservoirs: its own path's, its own of the last frame, and a
// neighbour's of the last frame. The pick is weighted as if nothing cast a shadow. Two rays then tell
// which of the other receivers could not have found that source, and correct the weight, so that
// visibility adds no bias.

import core.channels;
import core.hash;
import gpu.exact;
import render.media;
import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import render.realtime.reprojection;
import render.realtime.reservoir;
import render.shadow;
import shade.directions;
import shade.energy_tables;
import surface.triangle;
import trace.ray;

ConstantBuffer<ReusePass> reuse;

/// In frames. More would let one bright source linger and spread.
static const float own_confidence = 8.0;
static const float neighbours_confidence = 4.0;
/// As a share of the picture's height, and at least in pixels.
static const float neighbourhood = 0.015;
static const float least_radius = 4.0;
static const int neighbour_tries = 3;

/// A reservoir and the receiver that it was filled for.
struct Donor {
    MattePoint receiver;
    Reservoir reservoir;

    /// The last frame's at `pixel`, with at most `confidence`.
    static Donor recall(int2 pixel, MattePoint receiver, float confidence) {
        Donor donor = { receiver, {} };
        if (receiver.exists) {
            donor.reservoir = Reservoir.load(reuse.last_reservoirs, index_of(pixel));
            donor.reservoir.source.position += donor.reservoir.source.shape == Shape.distant ? 0.0 : reuse.origin_shift;
            const float after_change = ambient_frames(reuse.changes, reuse.patches_in_a_row, float2(pixel));
            donor.reservoir.confidence = min(donor.reservoir.confidence, min(confidence, after_change));
        }
        return donor;
    }

    /// Its claim on `source` under the balance heuristic.
    float claim(Source source) { return reservoir.confidence > 0.0 ? reservoir.confidence * Coupling(source, receiver).value : 0.0; }
}

struct Search {
    MattePoint own;
    float3 normal;
    /// A pixel's side there.
    float footprint;
    uint bits;

    [mutating]
    float draw() {
        bits = pcg_hash(bits);
        return unit_float(bits);
    }

    /// The last frame's receiver at `pixel`, if it is like this one and about `radius` pixels from it.
    /// Any would be right, but an unlike one would add noise.
    MattePoint like_receiver(int2 pixel, float radius) {
        MattePoint other = MattePoint.load(reuse.last_receivers + index_of(nearest_in_picture(pixel)));
        other.position += reuse.origin_shift;
        const float3 offset = other.position - own.position;
        const bool is_like = reuse.restarts == 0 && is_in_picture(pixel) && other.exists && facing(normal, own.normal, other.normal) > 0.85 &&
                             abs(dot(offset, normal)) <= (1.0 + 0.25 * radius) * footprint && length(offset) <= 16.0 * radius * footprint;
        other.normal = is_like ? other.normal : MattePoint.no_normal;
        return other;
    }

    /// Of the four pixels around `centre`, the nearest that will do.
    Donor same_point(float2 centre) {
        const int2 nearest = int2(round(centre));
        const int2 step = select(centre > float2(nearest), int2(1), int2(-1));
        int2 pixel = nearest;
        MattePoint receiver = MattePoint.none();
        for (int tap = 0; tap < 4 && !receiver.exists; ++tap) {
            pixel = nearest + step * int2(tap & 1, tap >> 1);
            receiver = like_receiver(pixel, 1.5);
        }
        return Donor.recall(pixel, receiver, own_confidence);
    }

    [mutating]
    Donor neighbour(float2 centre) {
        float radius = max(least_radius, neighbourhood * float(view.size.y));
        int2 pixel = 0;
        MattePoint receiver = MattePoint.none();
        for (int attempt = 0; attempt < neighbour_tries && !receiver.exists; ++attempt, radius *= 0.5) {
            const float distance = 1.0 + radius * sqrt(draw());
            pixel = int2(round(centre + distance * on_circle(draw())));
            receiver = like_receiver(pixel, distance);
        }
        return Donor.recall(pixel, receiver, neighbours_confidence);
    }
}

/// What gets from `source` to `receiver`, by the rules of the path that found it.
float3 visibility<Tracer : ITracer>(Source source, MattePoint receiver, uint seed, inout uint rays) {
    float3 direction;
    const float distance = source.find_from(receiver.position, direction);
    const Ray ray = { receiver.place(), direction, reach_short_of(receiver.position, distance), seed | 1, false };
    const bool is_straight = source.is_aimed_at && view.has_straight_shadows != 0;
    const uint most_crossings = source.is_aimed_at ? view.bounces - 1 + view.smooth_bounces : 0;
    const Shadow shadow = cast_shadow<Tracer>(ray, Media(air), { is_straight, most_crossings, false });
    rays += shadow.rays;
    return source.is_aimed_at || shadow.rays == 1 ? shadow.transmittance : 0.0;
}

/// Returns the light that the pixel shows.
float3 resample<Tracer : ITracer>(int2 pixel, MattePoint own, inout uint rays) {
    const uint index = index_of(pixel);
    const GBuffer g_buffer = GBuffer(reuse.g_buffer);
    const Geometry geometry = g_buffer.geometry(index);
    const float2 centre = float2(pixel) + Whereabouts(pixel, geometry, g_buffer.instance(index, reprojection.instance_shift)).motion;
    Search search = { own, unpack_octahedral(own.normal), footprint_at(geometry.depth, view.pixel_size), pcg_hash(index) + pcg_hash(pcg_hash(view.seed) + reuse.turn) };
    Donor donors[3] = { { own, Reservoir.load(reuse.reservoirs, index) }, search.same_point(centre), search.neighbour(centre) };
    donors[0].reservoir.confidence = 1.0;

    Reservoir merged = {};
    int giver = 0;
    float3 claims = 0.0;
    [ForceUnroll]
    for (int donor = 0; donor < 3; ++donor) {
        Reservoir offer = donors[donor].reservoir;
        const float3 its_claims = float3(donors[0].claim(offer.source), donors[1].claim(offer.source), donors[2].claim(offer.source));
        const Coupling from = Coupling(offer.source, donors[donor].receiver);
        const Coupling to = Coupling(offer.source, own);
        const float jacobian = to.spread / from.spread;
        const float share = its_claims[donor] / dot(its_claims, 1.0);
        // Rounding may hide a source from the very receiver that found it.
        offer.light *= its_claims[donor] > 1e-30 ? share * jacobian * to.cosine / from.cosine : float(donor == 0);
        merged.confidence += offer.confidence;
        if (merged.merge(offer, search.draw())) {
            giver = donor;
            claims = its_claims;
        }
    }

    // The giver is known to see the source. This pixel goes first, since nothing else matters if it does not.
    float3 transmittance = merged.transmittance();
    float all_claims = dot(claims, 1.0);
    for (int turn = 0; turn < 2 && max_channel(merged.light) > 0.0; ++turn) {
        const int other = turn + int(turn >= giver);
        const float claim = component(claims, other);
        if (claim > 0.0) {
            const MattePoint receiver = other == 0 ? own : other == 1 ? donors[1].receiver : donors[2].receiver;
            const float3 seen = visibility<Tracer>(merged.source, receiver, search.bits, rays);
            const bool is_hidden = max_channel(seen) == 0.0;
            transmittance = other == 0 ? seen : transmittance;
            merged.light *= float(other != 0 || !is_hidden);
            claims = select(is_hidden && is_axis(other), float3(0.0), claims);
        }
    }
    merged.light *= dot(claims, 1.0) > 1e-30 ? all_claims / dot(claims, 1.0) : 1.0;
    merged.confidence = min(merged.confidence, own_confidence);
    merged.store(reuse.reservoirs, index, search.bits & 0xFFF);
    return merged.light * transmittance;
}

void run<Tracer : ITracer>(uint thread) {
    int2 pixel;
    if (is_phantom(thread, reuse.turn | view.has_ground | reprojection.moved_count | uint(uint64_t(energy_tables.glass))) ||
        !find_place(thread, view.size, pixel)) {
        return;
    }
    const uint index = index_of(pixel);
    const MattePoint own = MattePoint.load(reuse.receivers + index);
    if (!own.exists) {
        return;
    }
    uint rays = 0;
    const float3 light = resample<Tracer>(pixel, own, rays);
    if (is_finite(dot(light, 1.0))) {
        Sample.add_ambient(reuse.samples + index, light, dither_for(index, reuse.turn + 0x20000000));
    }
    count_rays(reuse.counters, rays);
}

#include "trace/kernel.slang"
