// Runs a batch of paths. A thread takes a new path as soon as its own ends, so no lane idles while
// its neighbours finish longer ones.

import gpu.launch;
import gpu.lockstep;
import gpu.subgroup;
import render.path_batch;
import render.path_rays;
import render.still.extras;
import render.vertex;
import render.view;
import shade.directions;
import shade.energy_tables;
import shade.light_tree;
import shade.sampler;
import trace.ray;

/// A path's own slot in the batch.
struct SlotFilm : IFilm {
    static const bool measures_penumbra = false;

    uint index;
    float3 radiance;
    /// The path is on its first segment, and it has not yet met the surface that guides the denoiser.
    bool is_fresh;
    bool seeks_guide;

    float3* layers() { return batch.samples + index * slot_size(); }
    Extras extras() { return Extras(layers()); }

    [mutating]
    void add(float3 value, uint scatterings, uint direct_layer) {
        radiance += value;
        add_to_layers(layers(), value, scatterings, direct_layer);
        if (has_guides && is_fresh && scatterings == 0) {
            extras().layers[extra_seen] += value;
        }
    }

    [mutating]
    void receive(float3 value, uint scatterings, AimedLight light, Shadow shadow) { add(value, scatterings, light.layer); }

    [mutating]
    void add_caustic(float3 value, uint scatterings, uint direct_layer) { add(value, scatterings, direct_layer); }
}

Path<SlotFilm> start_path(uint index) {
    const uint2 pixel = batch_pixel(index >> batch.sample_shift);
    const Sampler sampler = Sampler(view.seed, pixel, batch.first_sample + (index & ((1u << batch.sample_shift) - 1)));
    float2 on_lens = 0.0;
    if (has_lens()) {
        on_lens = cosine_direction(sampler.draw(uint(Draw.sun))).xy;
    }
    const SlotFilm film = { index, float3(0.0), true, true };
    clear_layers(film.layers());
    film.extras().clear();
    var path = Path<SlotFilm>(film, sampler, camera_ray(pixel, sampler.draw(uint(Draw.scatter)), on_lens, 0));
    path.goes_on = path.goes_on && is_in_band(pixel);
    return path;
}

/// Returns how many rays it has traced on the side.
uint shade<Tracer : ITracer>(inout Path<SlotFilm> path, Hit hit) {
    const Vertex vertex = path.vertex_at(hit);
    uint rays = 0;
    if (has_alpha_layer && path.film.extras().leaves_scene<Tracer, SlotFilm>(path, vertex, rays)) {
        return rays;
    }
    path.arrive(vertex, hit);
    if (has_guides && path.film.seeks_guide) {
        path.film.seeks_guide = path.film.extras().guide_by(vertex, path.film.is_fresh, path.direction);
        path.film.is_fresh = false;
    }
    return rays;
}

void run<Tracer : ITracer>(uint thread) {
    if (any_thread(is_phantom(thread, batch.first_sample | view.has_ground | light_tree.root_link | uint(uint64_t(energy_tables.glass))))) {
        return;
    }
    uint ray_count = 0;
    Path<SlotFilm> path;
    path.end();
    var rays = PathRays<Tracer>();
    bool has_work = true;
    for (uint round = 0; any_thread(keep_in_step(has_work, round)); ++round) {
        if (rays.has_hit) {
            ray_count += shade<Tracer>(path, rays.hit);
            rays = PathRays<Tracer>();
        }
        if (has_work && path.has_ended) {
            if (round > 0) {
                path.film.layers()[layer_total] = path.film.radiance;
            }
            const uint index = take_path(batch.counters);
            has_work = index < path_count();
            if (has_work) {
                path = start_path(index);
                rays = PathRays<Tracer>();
            }
        }
        ray_count += rays.trace_most(path);
    }
    count_rays(batch.counters, ray_count);
}

#include "trace/kernel.slang"
