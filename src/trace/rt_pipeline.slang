// Included rather than imported, so that its entry points join the kernel's.

import trace.quad_world;

struct PipelineSearch : IQuadSearch {
    static QuadHit find(RayDesc ray, bool any_hit) {
        const uint flags =
            any_hit ? RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_CLOSEST_HIT_SHADER : 0;
        QuadHit found = { 0, 0 };
        TraceRay(quad_structure(), quad_ray_flags | RAY_FLAG_FORCE_OPAQUE | flags, 0xFF, 0, 0, 0, ray, found);
        return found;
    }
}

[shader("closesthit")]
void on_hit(inout QuadHit found, BuiltInTriangleIntersectionAttributes attributes) {
    found = { InstanceIndex(), PrimitiveIndex() };
}

[shader("miss")]
void on_miss(inout QuadHit found) {
    found = no_quad;
}
