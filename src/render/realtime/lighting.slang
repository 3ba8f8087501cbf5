// One path for each pixel, from the hit that primary visibility found. Unlike the reference's, a
// thread waits for its neighbours before it takes a new pixel: paths this short gain more from
// starting together.

import core.channels;
import render.layers;
import render.path;
import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import render.vertex;
import shade.distant_lights;
import shade.energy_tables;
import shade.light_tree;
import shade.sampler;
import trace.packed_hit;
import trace.ray;

ConstantBuffer<LightingPass> lighting;

bool is_probing() {
    return lighting.lattice.spacing > 1;
}

/// Sorts a path's light by how it is to be filtered.
struct SampleFilm : IFilm {
    static const bool measures_penumbra = true;

    /// The place in the lattice.
    uint index;
    float3 ambient;
    float3 sun;
    /// In metres, and then the radius in pixels that each metre gives the penumbra.
    float sun_blocker;
    float penumbra_scale;
    uint3 albedo;
    uint finish;

    __init(uint place) {
        index = place;
        ambient = 0.0;
        sun = 0.0;
        sun_blocker = 0.0;
        penumbra_scale = 0.0;
        albedo = 0;
        finish = finish_none;
        if (!is_probing()) {
            clear_layers(layers());
        }
        if (has_emitters && !is_probing()) {
            Color(float3(0.0), 0.0, false).store(lighting.emission + index, no_dither);
        }
    }

    /// Takes note of the first surface.
    [mutating]
    void meet(inout Vertex vertex, float depth) {
        vertex.material.base_color = max(vertex.material.base_color, Sample.least_albedo);
        albedo = Sample.pack_albedo(vertex.material.base_color);
        finish = finish_of(vertex.material);
        penumbra_scale = sqrt(2.0 * distant_lights.sun.versine) / max(footprint_at(depth, view.pixel_size), 1e-20);
    }

    [mutating]
    void add(float3 value, uint scatterings, uint direct_layer, bool was_aimed_at) {
        if (has_emitters && scatterings == 0 && finish != finish_none) {
            add_emission(value);
        } else if (was_aimed_at && scatterings == 1 && direct_layer == layer_sun) {
            sun += value;
        } else {
            ambient += value;
        }
        if (!is_probing()) {
            add_to_layers(layers(), value, scatterings, direct_layer);
        }
    }

    [mutating]
    void shade_sun(float distance) { sun_blocker = distance; }

    void store() {
        Sample sample = {};
        sample.albedo = Sample.unpack_albedo(albedo);
        sample.lighting.finish = finish;
        sample.lighting.penumbra = sqrt(sun_blocker * penumbra_scale);
        // What glass or a highlight adds to the sun's own colour goes with the ambient light.
        const float3 received = sun / sample.reflectance();
        sample.lighting.sun = min_channel(select(lighting.sun_color > 0.0, received / lighting.sun_color, float3(1e37)));
        sample.lighting.ambient = ambient / sample.reflectance() + max(received - sample.lighting.sun * lighting.sun_color, 0.0);
        // History would keep it for ever.
        if (!isfinite(sample.lighting.sun + dot(sample.lighting.ambient, 1.0))) {
            sample.lighting = { float3(0.0), 0.0, 0.0, finish };
        }
        const int2 place = int2(index % lighting.lattice.size.x, index / lighting.lattice.size.x);
        const uint dither = dither_for(is_probing() ? index_of(lattice_pixel(place, probe_spacing)) : index, ~lighting.lattice.frame);
        storeAligned<16>(lighting.samples + index, Sample.pack(sample.lighting, albedo, dither));
    }

    /// A path through a cloud may find several such lights.
    void add_emission(float3 radiance) {
        if (!is_probing()) {
            Color sum = Color.load(lighting.emission + index);
            sum.radiance += radiance;
            sum.store(lighting.emission + index, dither_for(index, lighting.lattice.frame));
        }
    }

    float3* layers() { return lighting.layers + index * layer_count(); }
}

typealias SamplePath = Path<SampleFilm>;

void store_guide(uint index, Guide guide) {
    if (!is_probing()) {
        GBuffer(lighting.g_buffer).store(index, guide);
    }
}

SamplePath start_path(int2 place, out Hit hit) {
    const uint index = place.y * lighting.lattice.size.x + place.x;
    const uint2 pixel = uint2(lattice_pixel(place, lighting.lattice.spacing));
    const Ray ray = camera_ray(pixel, lighting.lattice.within_pixel, 0.0, 0);
    const SamplePath path = SamplePath(SampleFilm(index), Sampler(view.seed, pixel, lighting.lattice.frame), ray);
    hit = unpack_hit(loadAligned<16>(lighting.samples + index));
    if (!path.goes_on) {
        const Surrounding around = Surrounding(ray.origin);
        store_guide(index, buried_guide(around.grid, around.cell));
    }
    return path;
}

/// Shades the path's next hit and finds the one after, so that every round of the loop has the same
/// work. Returns how many rays that took.
uint advance<Tracer : ITracer>(inout SamplePath path, inout Hit hit) {
    Vertex vertex = path.vertex_at(hit);
    if (path.segment() == 0) {
        const Guide guide = describe(path.ray(), hit, vertex);
        store_guide(path.film.index, guide);
        if (vertex.kind != VertexKind.miss && vertex.kind != VertexKind.buried) {
            path.film.meet(vertex, guide.depth);
        }
    }
    const uint rays = 1 + path.arrive<Tracer>(vertex, hit);
    path.goes_on = path.goes_on && !(path.seeks_only_sky() && meets_ground(path.direction));
    if (!path.goes_on) {
        return rays;
    }
    hit = Tracer.closest(path.ray(), path.seeks_only_sky());
    return rays + uint(path.ends_before(hit));
}

void run<Tracer : ITracer>(uint thread) {
    if (is_phantom(thread, lighting.lattice.frame | view.has_ground | light_tree.root_link | uint(uint64_t(energy_tables.glass)))) {
        return;
    }
    const uint2 tiles = count_tiles(lighting.lattice.size);
    uint rays = 0;
    for (uint next = take_path(lighting.counters); next < tiles.x * tiles.y * tile_size; next = take_path(lighting.counters)) {
        int2 place;
        if (find_place(next, lighting.lattice.size, place)) {
            Hit hit;
            SamplePath path = start_path(place, hit);
            while (path.goes_on) {
                rays += advance<Tracer>(path, hit);
            }
            path.film.store();
        }
    }
    count_rays(lighting.counters, rays);
}

#include "trace/kernel.slang"
