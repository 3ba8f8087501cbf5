import gpu.memory_access;

#include "render/path_counters.h"

uint take_path(PathCounters* counters) {
    uint index;
    InterlockedAdd(counters->next_path, 1, index);
    return index;
}

void count_rays(PathCounters* counters, uint rays) {
    if (rays > 0) {
        InterlockedAdd(counters->launch_rays, rays);
    }
}

/// One thread of the pass after a launch calls this. Field by field, because Mesa 22.3 cannot copy a
/// whole struct through a pointer.
void close_counters(PathCounters* counters) {
    const uint64_t total = join_halves(counters.total_rays) + counters.launch_rays;
    counters.next_path = 0;
    counters.launch_rays = 0;
    counters.total_rays = split_halves(total);
}
