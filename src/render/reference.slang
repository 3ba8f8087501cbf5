// Runs a batch of paths. Threads take a new path as soon as theirs ends.

import render.path;
import render.path_batch;
import trace.ray;

#ifndef SCHED
#define SCHED 1
#endif
#ifndef KEEP
#define KEEP 8
#endif

/// The next path that no thread has, which may lie past the batch's end.
uint take_path() {
#ifndef AGG
    uint index;
    InterlockedAdd(batch.counters->next_path, 1, index);
    return index;
#else
    const uint takers = WaveActiveCountBits(true);
    uint first = 0;
    if (WaveIsFirstLane()) {
        InterlockedAdd(batch.counters->next_path, takers, first);
    }
    return WaveReadLaneFirst(first) + WavePrefixCountBits(true);
#endif
}

/// Each ray runs to its end. Returns the number of rays.
uint run_in_turn<Tracer : ITracer>() {
    uint rays = 0;
    Path path;
    path.goes_on = false;
    while (true) {
        if (!path.goes_on) {
            const uint index = take_path();
            if (index >= path_count()) {
                return rays;
            }
            path = Path(index);
        }
        path.arrive(trace<Tracer>(path.ray, false, path.scatterings > 0));
        rays += path.awaits_light ? 2 : 1;
        if (path.awaits_light) {
            path.receive_light(trace<Tracer>(path.shadow_ray(), true, true).found);
        }
        if (!path.goes_on) {
            path.finish();
        }
    }
}

/// Rays of all kinds share one walk, which pauses when too few threads are left in it.
uint run_interleaved<Tracer : ITracer>() {
    const uint fewest_walkers = WaveGetLaneCount() * KEEP / 32;
    uint rays = 0;
    Path path;
    path.goes_on = false;
    path.awaits_light = false;
    Tracer tracer;
    bool walking = false;
    while (true) {
        if (!walking) {
            if (path.awaits_light) {
                path.receive_light(tracer.hit().found);
            } else if (path.goes_on) {
                path.arrive(tracer.hit());
            }
            if (!path.awaits_light && !path.goes_on) {
                if (rays > 0) {
                    path.finish();
                }
                const uint index = take_path();
                if (index >= path_count()) {
                    return rays;
                }
                path = Path(index);
            }
            walking = tracer.begin(path.awaits_light ? path.shadow_ray() : path.ray,
                                   path.awaits_light, path.scatterings > 0);
            ++rays;
        }
        while (walking) {
            walking = tracer.advance();
#ifdef COUNT
            ++rays;
#endif
#ifdef TWICE
            if (walking) walking = tracer.advance();
#endif
            if (WaveActiveCountBits(walking) <= fewest_walkers) {
                break;
            }
        }
    }
}

void run<Tracer : ITracer>(uint thread) {
#if SCHED == 0
    const uint rays = run_in_turn<Tracer>();
#elif SCHED == 3
    uint rays = 0;
    for (uint index = take_path(); index < path_count(); index = take_path()) {
        Path path = Path(index);
        while (path.goes_on) {
            path.arrive(trace<Tracer>(path.ray, false, path.scatterings > 0));
            rays += path.awaits_light ? 2 : 1;
            if (path.awaits_light) {
                path.receive_light(trace<Tracer>(path.shadow_ray(), true, true).found);
            }
        }
        path.finish();
    }
#elif SCHED == 1
    uint rays;
    if (Tracer.is_resumable) {
        rays = run_interleaved<Tracer>();
    } else {
        rays = run_in_turn<Tracer>();
    }
#else
    const uint rays = run_interleaved<Tracer>();
#endif
    if (rays > 0) {
        InterlockedAdd(batch.counters->launch_rays, rays);
    }
}

#include "trace/kernel.slang"
