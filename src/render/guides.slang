import render.guide;
import render.media;
import render.vertex;
import render.view;
import trace.ray;

ConstantBuffer<GuideBatch> guide_batch;

Guide find_guide<Tracer : ITracer>(Ray ray) {
    const Surrounding around = Surrounding(ray.origin);
    if (around.buries) {
        return buried_guide(around.grid, around.cell);
    }
    const Hit hit = Tracer.closest(ray);
    return describe(ray, hit, find_vertex(ray, hit, Media(around.material)));
}

void run<Tracer : ITracer>(uint thread) {
    if (thread < guide_batch.pixel_count) {
        const uint pixel = guide_batch.first_pixel + thread;
        const Ray ray = camera_ray(uint2(pixel % view.size.x, pixel / view.size.x), 0.5, 0.0, 0);
        guide_batch.guides[thread] = find_guide<Tracer>(ray);
    }
}

#include "trace/kernel.slang"
