// Primary visibility by rays.

import render.realtime.pixels;
import trace.packed_hit;
import trace.ray;

ConstantBuffer<PrimaryPass> primary;

/// No quad shows that a ray is buried, or that another instance touches the clear solid it leaves.
bool is_open(Surrounding around, uint4 rasterised) {
    return unpack_hit(rasterised).face == face_unsettled || (is_lone_grid ? around.buries : around.medium != air);
}

void run<Tracer : ITracer>(uint thread) {
    int2 place;
    if (find_place(thread, primary.lattice.size, place)) {
        const uint2 pixel = uint2(lattice_pixel(place, primary.lattice.spacing));
        Ray ray = camera_ray(pixel, primary.lattice.within_pixel, 0.0, camera_seed(pixel, primary.lattice.alpha_seed));
        const Surrounding around = Surrounding(ray.origin);
        ray.medium = has_contacts() ? around.medium : air;
        uint4* hit = primary.hits + (place.y * primary.lattice.size.x + place.x);
        if (primary.settles == 0 || is_open(around, loadAligned<16>(hit))) {
            storeAligned<16>(hit, pack_hit(closest_hit<Tracer>(ray)));
        }
    }
}

#include "trace/kernel.slang"
