// Included last by a shader that defines `void run<Tracer : ITracer>(uint thread)`. The build
// compiles that once for each tracer, and this gives it the entry point that the tracer needs.

import gpu.launch;

#ifndef GROUP
#define GROUP 128
#endif
static const uint group_size = GROUP;

#if defined(LUXEL_TRACER_COMPUTE)

import trace.tree_tracer;

[shader("compute")]
[numthreads(group_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID, uint thread_in_group: SV_GroupIndex) {
    prepare_tree_tracer(thread_in_group, group_size);
    run<TreeTracer>(thread_index(id));
}

#elif defined(LUXEL_TRACER_RAY_QUERY)

import trace.quad_world;
import trace.ray_query;

[shader("compute")]
[numthreads(group_size, 1, 1)]
void main(uint2 id: SV_DispatchThreadID) {
    run<QuadTracer<RayQuerySearch>>(thread_index(id));
}

#else

#include "trace/rt_pipeline.slang"

[shader("raygeneration")]
void main() {
    run<QuadTracer<PipelineSearch>>(thread_index(DispatchRaysIndex().xy));
}

#endif
