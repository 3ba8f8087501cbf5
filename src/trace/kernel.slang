// Included last by a shader that defines `void run<Tracer : ITracer>(uint thread)`. The build
// compiles that once for each tracer, and this gives it the entry point that the tracer needs.

import gpu.launch;
import gpu.lockstep;
import gpu.subgroup;
import trace.ray;

void start<Tracer : ITracer>(uint thread, uint world_field) {
    if (!any_thread(is_phantom(thread, world_field | surfaces.grid_count))) {
        run<Tracer>(thread);
    }
}

#if defined(LUXEL_TRACER_COMPUTE)

import trace.bvh_walk;
import trace.compute_tracer;
import trace.tree_walk;

[shader("compute")]
[numthreads(group_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID, uint thread_in_group: SV_GroupIndex) {
    prepare_tree_walks(thread_in_group, group_size);
    start<ComputeTracer>(thread_index(id), compute_world.root);
}

#elif defined(LUXEL_TRACER_RAY_QUERY)

import trace.driver_tracer;
import trace.ray_query;

[shader("compute")]
[numthreads(group_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    start<DriverTracer<RayQuerySearch>>(thread_index(id), driver_world.region_count);
}

#else

#include "trace/rt_pipeline.slang"

[shader("raygeneration")]
void main() {
    start<DriverTracer<PipelineSearch>>(thread_index(DispatchRaysIndex().xy), driver_world.region_count);
}

#endif
