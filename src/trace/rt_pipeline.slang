// Included rather than imported, so that its entry points join the kernel's. The payload carries the
// filter on the way out and the answer on the way back, which keeps it to four words.

import surface.surfaces;
import trace.driver_tracer;

struct PipelineSearch : IDriverSearch {
    static DriverHit find(RaytracingAccelerationStructure structure, RayDesc ray, uint flags, Filter filter) {
        DriverHit payload = { filter.passes, filter.seed, float2(0.0) };
        TraceRay(structure, flags, 0xFF, 0, 0, 0, ray, payload);
        return payload;
    }
}

[shader("anyhit")]
void on_candidate(inout DriverHit payload, BuiltInTriangleIntersectionAttributes attributes) {
    const Filter filter = { payload.triangle, payload.geometry };
    const DriverHit candidate = { InstanceID() + GeometryIndex(), PrimitiveIndex(), attributes.barycentrics };
    if (!filter.accepts(candidate, HitKind() == HIT_KIND_TRIANGLE_FRONT_FACE)) {
        IgnoreHit();
    }
}

[shader("closesthit")]
void on_hit(inout DriverHit payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.geometry = InstanceID();
    payload.triangle = PrimitiveIndex();
    if (has_meshes) {
        payload.geometry += GeometryIndex();
        payload.coordinates = attributes.barycentrics;
    }
}

[shader("miss")]
void on_miss(inout DriverHit payload) {
    payload.geometry = DriverHit.missed;
}
