// Runs a batch of paths. A thread takes a new path as soon as its own ends, so no lane idles while
// its neighbours finish longer ones.

import gpu.launch;
import render.path;
import render.path_batch;
import render.view;
import shade.energy_tables;
import shade.light_tree;
import trace.ray;

void run<Tracer : ITracer>(uint thread) {
    if (is_phantom(thread, batch.seed | view.has_ground | light_tree.root_link | uint(uint64_t(energy_tables.glass)))) {
        return;
    }
    uint rays = 0;
    Path path;
    path.goes_on = false;
    while (true) {
        if (!path.goes_on) {
            uint index;
            InterlockedAdd(batch.counters->next_path, 1, index);
            if (index >= path_count()) {
                break;
            }
            path = Path(index);
        }
        if (path.goes_on) {
            rays += path.extend<Tracer>();
        }
        if (!path.goes_on) {
            path.finish();
        }
    }
    if (rays > 0) {
        InterlockedAdd(batch.counters->launch_rays, rays);
    }
}

#include "trace/kernel.slang"
