// The guides that other denoisers take. They describe each camera ray's first surface, whereas our
// own signals look through glass and mirrors. docs/denoisers.md defines them.

import core.channels;
import render.draws;
import render.media;
import render.ray_cone;
import render.realtime.g_buffer;
import render.realtime.pixels;
import render.realtime.records;
import render.realtime.reprojection;
import render.scatterer;
import render.vertex;
import shade.bsdf;
import shade.directions;
import shade.energy_tables;
import shade.sampler;
import trace.ray;

ConstantBuffer<DenoiserGuidePass> guides;

/// A frame's light by what the first surface does with it.
struct SortedLight {
    float3 diffuse;
    float3 specular;
    float specular_distance;
    float3 emission;

    [mutating]
    void add(uint index, uint4* samples, uint2* emitted, uint* lobes) {
        const Sample sample = Sample.load(samples + index);
        const uint finish = sample.lighting.finish;
        const float3 scattered = sample.radiance(sample.lighting, guides.sun_color);
        const float3 glow = guides.has_emission != 0 ? Color.load(emitted + index).radiance : 0.0;
        if ((finish & finish_image) != 0) {
            specular += scattered + glow;
        } else if (finish == finish_glossy) {
            specular += scattered;
            specular_distance = LobeShape(lobes, index).distance();
            emission += glow;
        } else {
            diffuse += finish == finish_sky ? 0.0 : scattered;
            emission += finish == finish_sky ? scattered : glow;
        }
    }
}

uint2 pack_unorm16(float3 color) {
    const uint3 steps = uint3(saturate(color) * 65535.0 + 0.5);
    return uint2(steps.r | steps.g << 16, steps.b | 0xFFFF0000u);
}

/// NRD's normal encoding 2. The octahedron's outline, turned by 45 degrees, fills red and green. Blue
/// is the roughness with the sign of z, and so is kept from zero.
uint pack_for_nrd(float3 normal, float roughness) {
    const float3 n = normal / max(dot(abs(normal), 1.0), 1e-20);
    const float3 signed_values = float3(n.y + n.x, n.y - n.x, max(roughness, 3.0 / 1024.0) * (n.z < 0.0 ? -1.0 : 1.0));
    const uint3 steps = uint3(saturate(0.5 + 0.5 * signed_values) * 1023.0 + 0.5);
    return steps.r | steps.g << 10 | steps.b << 20;
}

struct FirstSurface {
    Guide guide;
    float3 diffuse_albedo;
    float3 specular_albedo;
    float roughness;
    bool is_smooth;
    /// Along a cosine-weighted ray and along the mirror direction, where there is such a lobe.
    float diffuse_distance;
    float mirror_distance;
}

/// `random` are the numbers from which the pixel's path drew its first bounce.
FirstSurface find_first_surface<Tracer : ITracer>(Ray ray, float2 random) {
    FirstSurface first = {};
    const Surrounding around = Surrounding(ray.origin);
    Media media = Media(around.medium);
    float3 mirror_direction = 0.0;
    // The camera's ray, the diffuse ray and the mirror ray share one copy of the tracer's code.
    for (int round = 0; round < 3 && !around.buries; ++round) {
        if (round > 0 && max_channel(round == 1 ? first.diffuse_albedo : first.specular_albedo) == 0.0) {
            continue;
        }
        ray.direction = round == 2 ? mirror_direction : ray.direction;
        const Hit hit = closest_hit<Tracer>(ray);
        const Vertex vertex = find_vertex(ray, hit, media, RayCone.from_camera());
        const float distance = vertex.kind == VertexKind.miss ? LobeShape.furthest : min(vertex.distance, LobeShape.furthest);
        first.diffuse_distance = round == 1 ? distance : first.diffuse_distance;
        first.mirror_distance = round == 2 ? distance : 0.0;
        if (round == 0) {
            first.guide = describe(ray, hit, vertex);
        }
        if (round == 0 && vertex.kind != VertexKind.miss && vertex.kind != VertexKind.buried) {
            Scatterer scatterer = Scatterer(vertex, -ray.direction);
            const SmoothLobes smooth = scatterer.bsdf.take_smooth_lobes();
            const float3 smooth_albedo = smooth.reflection.weight + smooth.transmission.weight;
            first.diffuse_albedo = scatterer.bsdf.diffuse;
            first.specular_albedo = scatterer.bsdf.gloss + smooth_albedo;
            first.is_smooth = max_channel(smooth_albedo) > 0.0;
            first.roughness = max_channel(scatterer.bsdf.gloss) > 0.0 ? vertex.material.roughness : first.is_smooth ? 0.0 : 1.0;

            const BsdfSample diffuse = { Frame(scatterer.bsdf.normal).to_world(cosine_direction(random)), float3(1.0), 1.0, false };
            mirror_direction = scatterer.placed(smooth.reflection).direction;
            ray = { vertex.near.place, scatterer.placed(diffuse).direction, endless, ray.seed, false };
            media = vertex.near.media;
        }
    }
    return first;
}

void run<Tracer : ITracer>(uint thread) {
    int2 pixel;
    if (is_phantom(thread, guides.lattice.frame | view.has_ground | reprojection.moved_count | uint(uint64_t(energy_tables.glass))) ||
        !find_place(thread, view.size, pixel)) {
        return;
    }
    const uint index = index_of(pixel);
    const Ray ray = camera_ray(uint2(pixel), guides.lattice.within_pixel, 0.0, camera_seed(uint2(pixel), guides.lattice.alpha_seed));
    const Sampler sampler = Sampler(view.seed, uint2(pixel), guides.lattice.frame);
    const FirstSurface first = find_first_surface<Tracer>(ray, sampler.draw(dimension_of(1, Draw.scatter)));

    SortedLight light = {};
    light.add(index, guides.diffuse_signal.samples, guides.diffuse_signal.emission, guides.diffuse_signal.lobes);
    if (guides.has_specular != 0) {
        light.add(index, guides.specular_signal.samples, guides.specular_signal.emission, guides.specular_signal.lobes);
    }

    guides.noisy[index] = float4(light.diffuse + light.specular + light.emission, 1.0);
    guides.diffuse[index] = float4(light.diffuse, first.diffuse_distance);
    guides.specular[index] = float4(light.specular, first.is_smooth ? first.mirror_distance : light.specular_distance);
    guides.emission[index] = float4(light.emission, 1.0);
    guides.normal_roughness[index] = float4(first.guide.normal, first.roughness);
    guides.packed_normal[index] = pack_for_nrd(first.guide.normal, first.roughness);
    guides.diffuse_albedo[index] = pack_unorm16(first.diffuse_albedo);
    guides.specular_albedo[index] = pack_unorm16(first.specular_albedo);
    guides.view_depth[index] = first.guide.kind == guide_miss ? sky_depth : first.guide.depth;
    guides.mirror_distance[index] = first.mirror_distance;
    guides.motion[index] = Whereabouts(pixel, Geometry.of(first.guide), instance_of(stored_id(first.guide), reprojection.instance_shift)).motion;
}

#include "trace/kernel.slang"
