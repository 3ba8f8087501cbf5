// What the two tracers that go through the driver share.

import surface.voxel_tree;
import trace.ray;

#include "trace/quad_world.h"

ConstantBuffer<QuadWorld> quad_world;

/// The driver's answer.
struct QuadHit {
    uint region;
    uint triangle;
}

static const QuadHit no_quad = { ~0u, 0 };

// Quads face the air, so culling their backs keeps a ray from meeting the face that it leaves.
static const uint quad_ray_flags = RAY_FLAG_CULL_BACK_FACING_TRIANGLES;

RaytracingAccelerationStructure quad_structure() {
    return RaytracingAccelerationStructure(quad_world.structure);
}

/// Keeps the origin a few rounding errors inside its cell, so that it stays in front of the faces
/// around it.
RayDesc driver_ray(Ray ray) {
    const float3 cell = float3(ray.origin.cell - quad_world.origin);
    const float3 margin = min(0.5, (abs(cell) + 64.0) * exp2(-22.0));
    return { cell + clamp(ray.origin.offset, margin, 1.0 - margin), 0.0, ray.direction, 1e30 };
}

uint3 unpack_axes(uint word, uint bits) {
    return (word >> uint3(0, bits, 2 * bits)) & ((1u << bits) - 1);
}

/// The voxel face that a hit on a quad stands for.
Hit resolve(Ray ray, QuadHit found) {
    const uint4 region = loadAligned<16>((uint4*)(quad_world.regions + found.region));
    const uint quad = quad_world.quads[region.w + found.triangle / 2];
    const int3 first = int3(region.xyz + unpack_axes(quad, quad_cell_bits));
    const int3 last = first + int3(unpack_axes(quad >> 3 * quad_cell_bits, quad_span_bits));
    const uint face = quad >> 3 * (quad_cell_bits + quad_span_bits);
    const GridPoint point = moved(ray.origin, ray.direction * distance_to_face(ray, first, face));
    return { clamp(point.cell, first, last), face };
}

interface IQuadSearch {
    static QuadHit find(RayDesc ray, bool any_hit);
}

struct QuadTracer<Search : IQuadSearch> : ITracer {
    static const bool is_resumable = false;

    Hit answer;

    [mutating]
    bool begin(Ray ray, bool any_hit, bool from_surface) {
        answer = { ray.origin.cell, face_buried };
        if (from_surface || !is_filled(ray.origin.cell)) {
            const QuadHit found = Search.find(driver_ray(ray), any_hit);
            if (found.region == no_quad.region) {
                answer.face = face_none;
            } else if (!any_hit) {
                answer = resolve(ray, found);
            }
        }
        return false;
    }

    [mutating]
    bool advance() { return false; }

    Hit hit() { return answer; }
}
