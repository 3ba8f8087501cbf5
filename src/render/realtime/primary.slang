// Primary visibility by rays.

import render.realtime.pixels;
import trace.packed_hit;
import trace.ray;

ConstantBuffer<PrimaryPass> primary;

void run<Tracer : ITracer>(uint thread) {
    int2 place;
    if (find_place(thread, primary.lattice.size, place)) {
        const uint2 pixel = uint2(lattice_pixel(place, primary.lattice.spacing));
        const Ray ray = camera_ray(pixel, primary.lattice.within_pixel, 0.0, camera_seed(pixel, primary.lattice.alpha_seed));
        storeAligned<16>(primary.hits + (place.y * primary.lattice.size.x + place.x), pack_hit(Tracer.closest(ray)));
    }
}

#include "trace/kernel.slang"
