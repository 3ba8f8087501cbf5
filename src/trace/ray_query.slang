import surface.surfaces;
import trace.driver_tracer;

struct RayQuerySearch : IDriverSearch {
    static DriverHit find(RaytracingAccelerationStructure structure, RayDesc ray, uint flags, Filter filter) {
        RayQuery<RAY_FLAG_NONE> query;
        query.TraceRayInline(structure, flags, 0xFF, ray);
        while (query.Proceed()) {
            if (!is_lone_grid) {
                const DriverHit candidate = { query.CandidateInstanceID() + query.CandidateGeometryIndex(),
                                              query.CandidatePrimitiveIndex(), query.CandidateTriangleBarycentrics() };
                if (filter.accepts(candidate, query.CandidateTriangleFrontFace())) {
                    query.CommitNonOpaqueTriangleHit();
                }
            }
        }
        if (query.CommittedStatus() == COMMITTED_NOTHING) {
            return { DriverHit.missed, 0, float2(0.0) };
        }
        return { query.CommittedInstanceID() + query.CommittedGeometryIndex(), query.CommittedPrimitiveIndex(),
                 query.CommittedTriangleBarycentrics() };
    }
}
