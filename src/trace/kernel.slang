// Included last by a shader that defines `void run<Tracer : ITracer>(uint thread)`. The build
// compiles that once for each tracer, and this gives it the entry point that the tracer needs.

import gpu.launch;

static const uint group_size = 128;

#if defined(LUXEL_TRACER_COMPUTE)

import trace.compute_tracer;
import trace.tree_walk;

[shader("compute")]
[numthreads(group_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID, uint thread_in_group: SV_GroupIndex) {
    prepare_tree_walks(thread_in_group, group_size);
    run<ComputeTracer>(thread_index(id));
}

#elif defined(LUXEL_TRACER_RAY_QUERY)

import trace.driver_tracer;
import trace.ray_query;

[shader("compute")]
[numthreads(group_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    run<DriverTracer<RayQuerySearch>>(thread_index(id));
}

#else

#include "trace/rt_pipeline.slang"

[shader("raygeneration")]
void main() {
    run<DriverTracer<PipelineSearch>>(thread_index(DispatchRaysIndex().xy));
}

#endif
