// One path for each pixel, from the hit that primary visibility found, and a second where glass or a
// polished surface shows two things at once. Unlike the reference's, a thread waits for its
// neighbours before it takes a new pixel: paths this short gain more from starting together.

import core.channels;
import render.path;
import render.realtime.pixels;
import render.realtime.records;
import render.realtime.route;
import render.realtime.signal_film;
import render.scatterer;
import render.vertex;
import shade.bsdf;
import shade.energy_tables;
import shade.light_tree;
import shade.sampler;
import trace.packed_hit;
import trace.ray;

/// Beyond the sampler's dimensions that a path uses.
static const uint route_dimension = 1 << 16;
/// Each signal needs samples of its own, however faint it is.
static const float least_lobe_chance = 0.25;

struct SignalPath {
    Path<SignalFilm> path;
    Route route;
    /// At the end of the path's next segment.
    Hit hit;

    /// A second path needs the first one's `turning`.
    __init(int2 place, bool is_second, Turning turning) {
        const uint index = place.y * lighting.lattice.size.x + place.x;
        const uint2 pixel = uint2(lattice_pixel(place, lighting.lattice.spacing));
        const Ray ray = camera_ray(pixel, lighting.lattice.within_pixel, 0.0, 0);
        hit = unpack_hit(loadAligned<16>(images_of(is_second).samples + index));
        path = Path<SignalFilm>(SignalFilm(index, is_second), Sampler(view.seed, pixel, lighting.lattice.frame), ray);
        if (has_specular_signal && !is_second) {
            turning.random = path.sampler.draw(route_dimension).x;
        }
        route = Route(is_second, turning, ray, path.media.ior);
        if (!path.goes_on) {
            const Surrounding around = Surrounding(ray.origin);
            path.film.settle(buried_guide(around.grid, around.cell), finish_sky, 1.0, 0.0);
        }
    }

    /// Shades the next hit and finds the one after, so that every round of the loop has the same
    /// work. Returns how many rays that took.
    [mutating]
    uint advance<Tracer : ITracer>() {
        const Ray ray = path.ray();
        Vertex vertex = path.vertex_at(hit);
        const uint segment = path.segment();
        const float3 throughput = path.throughput;
        if (path.film.leg == Leg.approach) {
            approach(vertex);
        }
        Optional<Scatterer> scatterer = path.reach(vertex, hit);
        if (path.film.leg == Leg.first_bounce) {
            path.film.land(ray, vertex, scatterer.hasValue);
        } else if (path.film.leg == Leg.approach) {
            scatterer = steer(scatterer, vertex, describe(ray, hit, vertex), segment, throughput);
        }

        uint rays = 1;
        if (scatterer.hasValue) {
            rays += path.scatter<Tracer>(scatterer.value, vertex, hit);
        }
        if (path.film.leg == Leg.arrival) {
            path.film.leave(path.direction, path.throughput, path.rival.pdf);
        }
        const bool is_last = path.film.leg != Leg.approach && path.seeks_only_sky();
        path.goes_on = path.goes_on && !(is_last && meets_ground(path.direction));
        if (!path.goes_on) {
            return rays;
        }
        hit = Tracer.closest(path.ray(), is_last);
        if (path.film.leg == Leg.approach || !path.ends_before(hit)) {
            return rays;
        }
        if (path.film.leg == Leg.first_bounce && !hit.found) {
            path.film.land(path.ray(), {}, false);
        }
        return rays + 1;
    }

    // The rest is internal.

    uint image_mark(uint segment) { return segment > 0 && has_specular_signal ? finish_image : 0; }

    [mutating]
    void approach(inout Vertex vertex) {
        path.film.is_muted = route.retraces(path.segment());
        route.travel_to(vertex);
        vertex.material.base_color = max(vertex.material.base_color, Sample.least_albedo);
        if (vertex.kind == VertexKind.miss || vertex.kind == VertexKind.buried) {
            path.film.settle(describe(path.ray(), hit, vertex), finish_sky | image_mark(path.segment()), 1.0, 0.0);
        }
    }

    /// Takes a smooth lobe, or else settles on this surface. Returns what is left to scatter by.
    /// `segment` and `throughput` are as they were before the path reached it.
    [mutating]
    Optional<Scatterer> steer(Optional<Scatterer> found, Vertex vertex, Guide guide, uint segment, float3 throughput) {
        path.film.is_muted = false;
        guide = has_specular_signal ? route.image_of(guide) : guide;
        const bool is_cloudy = has_specular_signal && (vertex.near.media.is_cloudy || vertex.far.media.is_cloudy);
        if (has_specular_signal && !is_cloudy && path.goes_on) {
            // It has crossed an invisible boundary.
            return none;
        }
        if (is_cloudy || !found.hasValue) {
            const float3 albedo = vertex.material.base_color + (is_cloudy ? 0.04 : 0.0);
            path.film.settle(guide, (is_cloudy ? finish_cloudy : finish_matte) | image_mark(segment), albedo * throughput, 1.0);
            return found;
        }

        Scatterer scatterer = found.value;
        if (has_specular_signal) {
            const SmoothLobes smooth = scatterer.bsdf.take_smooth_lobes();
            const WayWeights weights = { mean_channel(scatterer.bsdf.diffuse + scatterer.bsdf.gloss), mean_channel(smooth.reflection.weight),
                                         mean_channel(smooth.transmission.weight) };
            float scale;
            const Way way = route.choose(segment, weights, mean_channel(path.throughput), path.sampler.draw(route_dimension + 1 + segment).x, scale);
            path.throughput *= scale;
            if (way != Way.settle) {
                route.pass(vertex, way);
                path.follow(scatterer, way == Way.reflect ? smooth.reflection : smooth.transmission, vertex, hit);
                return none;
            }
        }
        settle(scatterer, guide, image_mark(segment), vertex.material.roughness);
        return scatterer;
    }

    [mutating]
    void settle(inout Scatterer scatterer, Guide guide, uint mark, float roughness) {
        const float3 matte = scatterer.bsdf.diffuse * path.throughput;
        const float3 gloss = scatterer.bsdf.gloss * path.throughput;
        const bool has_matte = max_channel(matte) > 0.0;
        const bool has_gloss = has_specular_signal && max_channel(gloss) > 0.0;
        const bool splits = has_gloss && !route.is_second && !route.turning.exists;
        const uint finish = splits ? (has_matte ? finish_matte : finish_empty) : !has_gloss ? finish_matte : has_matte ? finish_mixed : finish_glossy;
        if (splits && has_matte) {
            scatterer.bsdf.share_samples(least_lobe_chance);
        }
        path.film.settle(guide, finish | mark, splits ? matte : matte + gloss, roughness);
        path.film.begin_scattering(scatterer, gloss, splits);
    }
}

void run<Tracer : ITracer>(uint thread) {
    if (is_phantom(thread, lighting.lattice.frame | view.has_ground | light_tree.root_link | uint(uint64_t(energy_tables.glass)))) {
        return;
    }
    const uint2 tiles = count_tiles(lighting.lattice.size);
    uint rays = 0;
    for (uint next = take_path(lighting.counters); next < tiles.x * tiles.y * tile_size; next = take_path(lighting.counters)) {
        int2 place;
        bool is_wanted = find_place(next, lighting.lattice.size, place);
        Turning turning = {};
        for (bool is_second = false; is_wanted; is_second = has_specular_signal) {
            SignalPath signal = SignalPath(place, is_second, turning);
            while (signal.path.goes_on) {
                rays += signal.advance<Tracer>();
            }
            turning = signal.route.turning;
            is_wanted = has_specular_signal && !is_second && turning.exists;
            signal.path.film.store(is_wanted);
        }
    }
    count_rays(lighting.counters, rays);
}

#include "trace/kernel.slang"
