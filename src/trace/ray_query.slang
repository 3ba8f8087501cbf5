import trace.quad_world;

struct RayQuerySearch : IQuadSearch {
    static QuadHit find(RayDesc ray, bool any_hit) {
        RayQuery<quad_ray_flags> query;
        query.TraceRayInline(quad_structure(), any_hit ? RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH : 0,
                             0xFF, ray);
        while (query.Proceed()) {}
        if (query.CommittedStatus() == COMMITTED_NOTHING) {
            return no_quad;
        }
        return { query.CommittedInstanceIndex(), query.CommittedPrimitiveIndex() };
    }
}
