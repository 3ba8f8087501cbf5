// The tracer that needs no extension: sparse trees for voxels, and wide BVHs for all else.

import gpu.subgroup;
import surface.triangle;
import trace.bvh_walk;
import trace.ray;
import trace.tree_walk;
import trace.triangle_test;

/// A shared search pauses when only this share of its threads go on.
static const float bvh_quorum = 0.625;
/// Triangles are put off until this share of the threads have one to test.
static const float triangle_quorum = 0.3;

struct ComputeTracer : ITracer {
    static const bool can_pause = true;

    Hit hit;
    /// To that hit.
    float reach;
    /// To the nearest back of the ray's medium.
    float medium_end;
    bool has_begun;
    TreeBookmark bookmark;
    BvhWalk top;
    BvhWalk body;
    /// That of the body.
    uint placement;

    property float blocker_distance { get { return reach; } }

    __init() {
        hit = Hit.none();
        reach = 0.0;
        medium_end = endless;
        has_begun = false;
        bookmark = {};
        top = {};
        body = {};
        placement = 0;
    }

    [mutating]
    bool search(Ray ray, Question question, Turn turn) {
        if (is_lone_grid) {
            if (turn.has_ray) {
                hit = Hit.none();
            }
            reach = ray.reach;
            walk_tree(ray, 0, turn, bookmark, reach, medium_end, hit);
            return !bookmark.is_set;
        }
        if (turn.has_ray && !has_begun) {
            begin(ray);
        }
        const bool stops_at_any = question != Question.closest_hit;
        const Quorum walkers = Quorum(bvh_quorum, goes_on, turn.is_shared);
        do {
            if (has_top_level() && top.goes_on && !body.goes_on) {
                find_placement(ray, stops_at_any);
            }
            if (has_meshes) {
                walk_body(ray, stops_at_any, turn.is_shared);
            }
        } while (has_top_level() && walkers.is_met(goes_on));
        if (has_contacts() && turn.has_ray) {
            hit.leaves_medium = medium_end <= horizon(ray);
        }
        return !goes_on;
    }

    // The rest is internal.

    property bool goes_on { get { return top.goes_on || body.goes_on; } }

    [mutating]
    void stop() {
        top.stop();
        body.stop();
    }

    /// A back that lies this little beyond the hit still touches it.
    float horizon(Ray ray) { return has_contacts() ? reach + contact_margin(ray.origin, reach) : reach; }

    static bool has_top_level() { return has_voxels || has_instancing; }

    [mutating]
    void begin(Ray ray) {
        has_begun = true;
        reach = ray.reach;
        if (has_top_level()) {
            top = BvhWalk.from(compute_world.root, 0);
        } else if (has_meshes) {
            body = BvhWalk.from(compute_world.root, 0);
        }
    }

    /// Walks the next grid that the ray may meet, or enters the next body.
    [mutating]
    void find_placement(Ray ray, bool stops_at_any) {
        const BoxTest test = BoxTest(ray.origin.position, ray.direction);
        while (!top.items.waits && top.goes_on) {
            top.open_node(test, horizon(ray));
        }
        if (top.items.waits) {
            placement = top.items.take();
            const Placement placed = load_record(compute_world.placements + placement);
            if (has_voxels && (!has_meshes || placed.root == placed_grid)) {
                if (walk_tree(ray, placed.owner, reach, medium_end, hit) && stops_at_any) {
                    stop();
                }
            } else {
                body = BvhWalk.from(placed.root, top.depth);
            }
        }
    }

    [mutating]
    void walk_body(Ray ray, bool stops_at_any, bool is_shared) {
        float3 origin = ray.origin.position;
        float3 direction = ray.direction;
        uint first_part = 0;
        if (has_top_level()) {
            const Placement placed = load_record(compute_world.placements + placement);
            origin = placed.object_from_render.apply(origin - placed.translation);
            direction = placed.object_from_render.apply(direction);
            first_part = placed.owner;
        }
        const BoxTest boxes = BoxTest(origin, direction);
        const TriangleTest triangles = TriangleTest(origin, direction);
        const Quorum walkers = Quorum(bvh_quorum, body.goes_on, is_shared);
        while (walkers.is_met(body.goes_on)) {
            if (body.siblings.waits && !body.items.waits) {
                body.open_node(boxes, horizon(ray));
            }
            const Quorum testers = Quorum(triangle_quorum, body.goes_on, is_shared);
            while (testers.is_met(body.items.waits)) {
                if (body.items.waits && meets_triangle(ray, stops_at_any, triangles, first_part) && stops_at_any) {
                    stop();
                }
            }
        }
    }

    /// Takes the body's next triangle as the hit, if the ray stops at it.
    [mutating]
    bool meets_triangle(Ray ray, bool stops_at_any, TriangleTest test, uint first_part) {
        const WideTriangle triangle = load_record(compute_world.triangles + body.items.take());
        TriangleCrossing crossing;
        if (!test.crosses(triangle.a, triangle.b, triangle.c, crossing)) {
            return false;
        }
        const uint part = first_part + triangle.piece;
        if (has_solid_meshes && !crossing.is_front && (triangle.flags & part_is_solid) != 0) {
            medium_end = surfaces.parts[part].material == ray.medium ? min(medium_end, crossing.distance) : medium_end;
            crossing.distance += contact_margin(ray.origin, crossing.distance);
        }
        if (crossing.distance > reach) {
            return false;
        }
        // Ties go to the first triangle, so that the picture does not depend on the tree's shape.
        const bool loses_tie = !stops_at_any && crossing.distance == reach &&
                               (part == hit.owner ? triangle.triangle >= hit.triangle : part > hit.owner);
        const bool is_culled = ray.is_from_camera && !crossing.is_front && (triangle.flags & part_is_one_sided) != 0;
        if (loses_tie || is_culled ||
            (has_alpha && (triangle.flags & part_has_alpha) != 0 &&
             !passes_alpha_test(part, triangle.triangle, crossing.coordinates, ray.seed))) {
            return false;
        }
        reach = crossing.distance;
        hit = Hit.on_triangle(part, triangle.triangle, crossing.coordinates);
        return true;
    }
}
