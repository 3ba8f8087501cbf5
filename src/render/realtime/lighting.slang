// One path for each pixel, from the hit that primary visibility found, and a second where glass or a
// polished surface shows two things at once.
//
// Short paths gain most from starting together, so a thread waits for its neighbours before it takes
// a new pixel. Paths through glass differ too much for that, and run in step instead.

import core.channels;
import gpu.lockstep;
import render.path_rays;
import render.realtime.pixels;
import render.realtime.records;
import render.realtime.reservoir;
import render.realtime.route;
import render.realtime.signal_film;
import render.scatterer;
import render.vertex;
import shade.bsdf;
import shade.energy_tables;
import shade.light_tree;
import shade.sampler;
import surface.triangle;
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
            hit = Hit.on_voxel(around.grid, around.cell, face_buried);
            path.goes_on = true;
        }
    }

    /// Shades the next hit and finds the one after, so that every round of the loop has the same
    /// work. Returns how many rays that took.
    [mutating]
    uint advance<Tracer : ITracer>() {
        shade();
        var rays = PathRays<Tracer>();
        const uint count = rays.trace_all(path, seeks_only_sky() ? Question.is_blocked : Question.closest_hit);
        hit = rays.hit;
        if (path.goes_on) {
            end_if_unshaded();
        }
        return count;
    }

    // The rest is internal.

    bool seeks_only_sky() { return path.film.leg == Leg.onward && path.seeks_only_sky(); }

    [mutating]
    void shade() {
        const Ray ray = path.ray();
        const uint segment = path.segment();
        const float3 throughput = path.throughput;
        const bool approaches = path.film.leg == Leg.approach;
        Vertex vertex = path.vertex_at(hit);
        vertex.material.base_color = max(vertex.material.base_color, approaches ? Sample.least_albedo : 0.0);
        path.film.is_muted = approaches && route.retraces(segment);
        Optional<Scatterer> scatterer = path.reach(vertex, hit);
        path.film.is_muted = false;
        if (approaches) {
            approach(scatterer, vertex, describe(ray, hit, vertex), segment, throughput);
        } else if (path.film.leg == Leg.first_bounce) {
            path.film.land(ray, vertex);
        }

        if (scatterer.hasValue) {
            path.scatter(scatterer.value, vertex, hit);
        }
        if (path.film.leg == Leg.arrival) {
            path.film.leave(path.direction, path.throughput, path.rival.pdf);
        }
        path.goes_on = path.goes_on && !(seeks_only_sky() && meets_ground(path.direction));
    }

    /// Ends the path if its `hit` needs no shading.
    [mutating]
    void end_if_unshaded() {
        const bool lands_in_sky = path.film.leg == Leg.first_bounce && path.escapes(hit);
        if (lands_in_sky || path.film.leg == Leg.onward) {
            path.end_before(hit);
        }
        if (lands_in_sky) {
            path.film.land(path.ray(), {});
        }
    }

    /// Takes a smooth lobe, or else settles on this surface, and leaves in `found` what the path is
    /// still to scatter by. `segment` and `throughput` are as they were before the path came here.
    [mutating]
    void approach(inout Optional<Scatterer> found, Vertex vertex, Guide guide, uint segment, float3 throughput) {
        route.travel_to(vertex);
        const bool is_surface = vertex.kind != VertexKind.miss && vertex.kind != VertexKind.buried;
        const bool is_cloudy = has_specular_signal && (vertex.near.media.is_cloudy || vertex.far.media.is_cloudy);
        Surface surface = {};
        surface.guide = has_specular_signal ? route.image_of(guide) : guide;
        surface.finish = !is_surface ? finish_sky : is_cloudy ? finish_cloudy : finish_matte;
        surface.albedo = is_surface ? (vertex.material.base_color + (is_cloudy ? 0.04 : 0.0)) * throughput : 1.0;
        if (found.hasValue && !is_cloudy) {
            Scatterer scatterer = found.value;
            if (has_specular_signal && takes_smooth_lobe(scatterer, vertex, segment)) {
                found = none;
            } else {
                sort_lobes(scatterer, vertex.material.roughness, surface);
                found = scatterer;
            }
        }
        surface.finish |= has_specular_signal && segment > 0 ? finish_image : 0;
        // Otherwise it has crossed a smooth or an invisible boundary.
        if (!has_specular_signal || !path.goes_on || is_cloudy) {
            path.film.settle(surface);
        }
    }

    /// If it does not, `scatterer` is left with its rough lobes.
    [mutating]
    bool takes_smooth_lobe(inout Scatterer scatterer, Vertex vertex, uint segment) {
        if (!vertex.may_be_smooth()) {
            return false;
        }
        const SmoothLobes smooth = scatterer.bsdf.take_smooth_lobes();
        const WayWeights weights = { mean_channel(scatterer.bsdf.diffuse + scatterer.bsdf.gloss), mean_channel(smooth.reflection.weight),
                                     mean_channel(smooth.transmission.weight) };
        float scale;
        const Way way = route.choose(segment, weights, mean_channel(path.throughput), scale);
        path.throughput *= scale;
        if (way != Way.settle) {
            route.pass(vertex, way);
            path.follow(scatterer, way == Way.reflect ? smooth.reflection : smooth.transmission, vertex, hit);
        }
        return way != Way.settle;
    }

    void sort_lobes(inout Scatterer scatterer, float roughness, inout Surface surface) {
        const float3 matte = scatterer.bsdf.diffuse * path.throughput;
        surface.gloss = scatterer.bsdf.gloss * path.throughput;
        const bool has_matte = max_channel(matte) > 0.0;
        const bool has_gloss = has_specular_signal && max_channel(surface.gloss) > 0.0;
        surface.scatters = true;
        surface.splits = has_gloss && !route.is_second && !route.turning.exists;
        surface.albedo = surface.splits ? matte : matte + surface.gloss;
        surface.roughness = roughness;
        if (has_gloss) {
            surface.finish = surface.splits ? (has_matte ? finish_matte : finish_empty) : has_matte ? finish_mixed : finish_glossy;
        }
        surface.receiver = { scatterer.near.place.position, pack_octahedral(scatterer.bsdf.normal) };
        surface.may_reuse = surface.finish == finish_matte && scatterer.near.media.material == air;
        if (surface.splits && has_matte) {
            scatterer.bsdf.share_samples(least_lobe_chance);
        }
    }
}

void run<Tracer : ITracer>(uint thread) {
    if (is_phantom(thread, lighting.lattice.frame | view.has_ground | light_tree.root_link | uint(uint64_t(energy_tables.glass)))) {
        return;
    }
    uint ray_count = 0;
    uint place_number = 0;
    bool has_work = true;
    bool has_path = false;
    bool is_second = false;
    SignalPath signal;
    signal.path.end();
    for (uint round = 0; keep_in_step(has_work, round); ++round) {
        if (has_work && !signal.path.goes_on) {
            if (has_path) {
                is_second = has_specular_signal && !is_second && signal.route.turning.exists;
                signal.path.film.store(is_second);
            }
            place_number = is_second ? place_number : lighting.first_place + take_path(lighting.counters);
            has_work = place_number < lighting.end_place;
            int2 place;
            has_path = find_place(place_number, lighting.lattice.size, place) && has_work;
            if (has_path) {
                signal = SignalPath(place, is_second, is_second ? signal.route.turning : Turning());
                ++ray_count;
            }
        }
        if (signal.path.goes_on) {
            do {
                ray_count += signal.advance<Tracer>();
            } while (!runs_in_step && signal.path.goes_on);
        }
    }
    count_rays(lighting.counters, ray_count);
}

#include "trace/kernel.slang"
