// The tracer that needs no extension: sparse trees for voxels, and wide BVHs for all else.

import surface.triangle;
import trace.bvh_walk;
import trace.ray;
import trace.tree_walk;
import trace.triangle_test;

struct TriangleVisitor : IItemVisitor {
    TriangleTest test;
    Place origin;
    uint first_part;
    uint seed;
    bool culls_backs;
    bool stops_at_any;
    Hit hit;

    [mutating]
    bool visit(uint item, inout float reach) {
        const WideTriangle triangle = load_record(compute_world.triangles + item);
        TriangleCrossing crossing;
        if (!test.crosses(triangle.a, triangle.b, triangle.c, crossing)) {
            return false;
        }
        if (has_solid_meshes && !crossing.is_front && (triangle.flags & part_is_solid) != 0) {
            crossing.distance += contact_margin(origin, crossing.distance);
        }
        if (crossing.distance > reach) {
            return false;
        }
        const uint part = first_part + triangle.piece;
        // Ties go to the first triangle, so that the picture does not depend on the tree's shape.
        const bool loses_tie = !stops_at_any && crossing.distance == reach &&
                               (part == hit.owner ? triangle.triangle >= hit.triangle : part > hit.owner);
        const bool is_culled = culls_backs && !crossing.is_front && (triangle.flags & part_is_one_sided) != 0;
        if (loses_tie || is_culled ||
            (has_alpha && (triangle.flags & part_has_alpha) != 0 &&
             !passes_alpha_test(part, triangle.triangle, crossing.coordinates, seed))) {
            return false;
        }
        reach = crossing.distance;
        hit = Hit.on_triangle(part, triangle.triangle, crossing.coordinates);
        return stops_at_any;
    }
}

struct PlacementVisitor : IItemVisitor {
    Ray ray;
    bool stops_at_any;
    Hit hit;

    [mutating]
    bool walk_body(uint root, uint first_part, float3 origin, float3 direction, inout float reach) {
        TriangleVisitor visitor = { TriangleTest(origin, direction), ray.origin, first_part, ray.seed, ray.is_from_camera, stops_at_any, hit };
        const bool is_ended = walk_bvh(root, origin, direction, reach, visitor);
        hit = visitor.hit;
        return is_ended;
    }

    [mutating]
    bool visit(uint item, inout float reach) {
        const Placement placement = load_record(compute_world.placements + item);
        if (has_voxels && (!has_meshes || placement.root == placed_grid)) {
            return walk_tree(ray, placement.owner, true, reach, hit) && stops_at_any;
        }
        return walk_body(placement.root, placement.owner,
                         placement.object_from_render.apply(ray.origin.position - placement.translation),
                         placement.object_from_render.apply(ray.direction), reach);
    }
}

struct ComputeTracer : ITracer {
    static Hit search(Ray ray, bool stops_at_any, inout float reach) {
        PlacementVisitor visitor = { ray, stops_at_any, Hit.none() };
        if (is_lone_grid) {
            walk_tree(ray, 0, false, reach, visitor.hit);
        } else if (has_voxels || has_instancing) {
            walk_bvh(compute_world.root, ray.origin.position, ray.direction, reach, visitor);
        } else if (has_meshes) {
            visitor.walk_body(compute_world.root, 0, ray.origin.position, ray.direction, reach);
        }
        return visitor.hit;
    }

    static Hit closest(Ray ray, bool any_will_do) { return search(ray, any_will_do, ray.reach); }

    static bool occluded(Ray ray) { return search(ray, true, ray.reach).found; }

    static float distance_to_blocker(Ray ray) {
        float reach = ray.reach;
        return search(ray, true, reach).found ? reach : endless;
    }
}
