import gpu.launch;
import render.guide;
import render.media;
import render.vertex;
import render.view;
import shade.directions;
import trace.ray;

ConstantBuffer<GuideBatch> guide_batch;

Guide find_guide<Tracer : ITracer>(Ray ray) {
    const Surrounding around = Surrounding(ray.origin);
    if (around.buries) {
        return buried_guide(around.grid, around.cell);
    }
    const Hit hit = closest_hit<Tracer>(ray);
    return describe(ray, hit, find_vertex(ray, hit, Media(around.medium)));
}

void run<Tracer : ITracer>(uint thread) {
    if (is_phantom(thread, view.has_ground) || thread >= guide_batch.pixel_count) {
        return;
    }
    const uint index = guide_batch.first_pixel + thread;
    const uint2 pixel = uint2(index % view.size.x, index / view.size.x);
    Guide guide = {};
    for (uint ray = 0; ray < guide_batch.rays_in_a_pixel; ++ray) {
        // Roberts's R4 sequence, from the centres of the pixel and the lens.
        const float4 place = frac(float4(0.5, 0.5, 0.0, 0.0) + float(ray) * float4(0.8566749, 0.7338919, 0.6287067, 0.5385973));
        const Guide found = find_guide<Tracer>(camera_ray(pixel, place.xy, cosine_direction(place.zw).xy, camera_seed(pixel, ray)));
        if (ray == 0) {
            guide = found;
        } else {
            guide.albedo = lerp(guide.albedo, found.albedo, 1.0 / float(ray + 1));
            guide.normal = lerp(guide.normal, found.normal, 1.0 / float(ray + 1));
        }
    }
    guide_batch.guides[thread] = guide;
}

#include "trace/kernel.slang"
