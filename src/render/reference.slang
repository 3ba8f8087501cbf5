// Runs a batch of paths. A thread takes a new path as soon as its own ends, so no lane idles while
// its neighbours finish longer ones.

import gpu.launch;
import render.path;
import render.path_batch;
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

    float3* layers() { return batch.samples + index * layer_count(); }

    [mutating]
    void add(float3 value, uint scatterings, uint direct_layer, bool was_aimed_at) {
        radiance += value;
        add_to_layers(layers(), value, scatterings, direct_layer);
    }

    [mutating]
    void shade_sun(float distance) {}
}

Path<SlotFilm> start_path(uint index) {
    const uint2 pixel = batch_pixel(index >> batch.sample_shift);
    const Sampler sampler = Sampler(view.seed, pixel, batch.first_sample + (index & ((1u << batch.sample_shift) - 1)));
    float2 on_lens = 0.0;
    if (has_lens()) {
        on_lens = cosine_direction(sampler.draw(uint(Draw.sun))).xy;
    }
    const SlotFilm film = { index, float3(0.0) };
    clear_layers(film.layers());
    return Path<SlotFilm>(film, sampler, camera_ray(pixel, sampler.draw(uint(Draw.scatter)), on_lens, 0));
}

void run<Tracer : ITracer>(uint thread) {
    if (is_phantom(thread, batch.first_sample | view.has_ground | light_tree.root_link | uint(uint64_t(energy_tables.glass)))) {
        return;
    }
    uint rays = 0;
    Path<SlotFilm> path;
    path.goes_on = false;
    while (true) {
        if (!path.goes_on) {
            const uint index = take_path(batch.counters);
            if (index >= path_count()) {
                break;
            }
            path = start_path(index);
        }
        if (path.goes_on) {
            const Hit hit = Tracer.closest(path.ray());
            rays += 1 + path.arrive<Tracer>(path.vertex_at(hit), hit);
        }
        if (!path.goes_on) {
            path.film.layers()[layer_total] = path.film.radiance;
        }
    }
    count_rays(batch.counters, rays);
}

#include "trace/kernel.slang"
