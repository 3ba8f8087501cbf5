// What the two tracers that go through the driver share.

import core.channels;
import surface.triangle;
import surface.voxel_tree;
import trace.quad;
import trace.ray;
import trace.tree_walk;

#include "trace/driver_world.h"

ConstantBuffer<DriverWorld> driver_world;

/// Camera rays start far outside the scene's voxels.
[SpecializationConstant]
const bool has_distant_rays = true;

/// The driver's answer.
struct DriverHit {
    /// The instance's number plus the geometry's index.
    uint geometry;
    uint triangle;
    float2 coordinates;

    static const uint missed = ~0u;

    property bool is_mesh { get { return has_meshes && (!has_voxels || geometry >= driver_world.region_count); } }
    property uint part { get { return geometry - driver_world.region_count; } }
}

/// What a search passes through. Flags.
static const uint passes_one_sided_backs = 1;
static const uint passes_exits = 2;
static const uint passes_all_but_exits = 4;

uint load_quad(DriverHit found) {
    return driver_world.quads[driver_world.regions[found.geometry].first_quad + found.triangle / 2];
}

/// Which of those a hit is, if any.
uint kind_of_back(DriverHit found, bool is_front) {
    if (!found.is_mesh) {
        return has_clear_voxels && (load_quad(found) & quad_faces_inwards) != 0 ? passes_exits : 0;
    }
    const uint flags = is_front ? 0 : surfaces.parts[found.part].flags;
    return (flags & part_is_one_sided) != 0 ? passes_one_sided_backs : (flags & part_is_solid) != 0 ? passes_exits : 0;
}

/// What candidates are judged by.
struct Filter {
    uint seed;
    uint passes;

    bool accepts(DriverHit candidate, bool is_front) {
        if (passes != 0) {
            const uint back = kind_of_back(candidate, is_front);
            if (passes == passes_all_but_exits ? back != passes_exits : (back & passes) != 0) {
                return false;
            }
        }
        return !candidate.is_mesh || passes_alpha_test(candidate.part, candidate.triangle, candidate.coordinates, seed);
    }
}

interface IDriverSearch {
    /// `flags` are the driver's own.
    static DriverHit find(RaytracingAccelerationStructure structure, RayDesc ray, uint flags, Filter filter);
}

/// Slang's own conversion names the pipeline's extension, which a device with ray queries may lack.
RaytracingAccelerationStructure structure_at(uint64_t address) {
    return spirv_asm { result:$$RaytracingAccelerationStructure = OpConvertUToAccelerationStructureKHR $address };
}

/// The same ray, started just before the scene. From far away, the driver's rounding would exceed
/// the quads' overlap.
Ray brought_near(Ray ray) {
    const float3 position = ray.origin.position;
    const float3 gap = max(driver_world.low - position, position - driver_world.high);
    if (has_distant_rays && any(gap > 0.0)) {
        const float distance = min(max_channel(gap / max(abs(ray.direction), 1e-20)), min(ray.reach, 1e12));
        ray.origin = ray.origin.moved(ray.direction * distance);
        ray.reach -= distance;
    }
    return ray;
}

/// The voxel face that a hit on a quad stands for; none if the ray only met its widened rim.
Hit resolve_quad(Ray ray, DriverHit found, out float distance) {
    const QuadRegion region = load_record(driver_world.regions + found.geometry);
    const Quad quad = Quad(load_quad(found), region.corner);
    const GridRay local = GridRay.from(ray, region.grid, load_grid(region.grid));
    distance = local.distance_to_face(quad.first, quad.face);
    const GridPoint point = local.origin.moved(local.direction * distance);
    Hit hit = Hit.on_voxel(region.grid, clamp(point.cell, quad.first, quad.last), quad.face);

    // A widened quad's corner pokes into the diagonal cell, which a wall may seal off from its own,
    // and its rim into the next cell, which may hold another clear material. So the few rays that
    // pass that close are settled by the exact walk. Among other instances, which the walk does not
    // see, it looks only a little further.
    const float3 aside = cross(round(point.offset) - point.offset, local.direction);
    const float3 leeway = 4.0 * region.overlap * region.overlap * local.direction * local.direction;
    const bool is_near_vertex = dot(aside, aside) < leeway.x + leeway.y + leeway.z;
    if (is_near_vertex || (has_clear_voxels && any(aside * aside < leeway.yzx + leeway.zxy))) {
        float reach = is_lone_grid ? ray.reach : min(ray.reach, distance + surfaces.coarsest_cell);
        float medium_end = endless;
        if (!walk_tree(ray, region.grid, reach, medium_end, hit)) {
            hit = Hit.none();
        }
    }
    return hit;
}

struct DriverTracer<Search : IDriverSearch> : ITracer {
    static const bool can_pause = false;

    Hit hit;
    float blocker_distance;

    __init() {
        hit = Hit.none();
        blocker_distance = 0.0;
    }

    [mutating]
    bool search(Ray ray, Question question, Turn turn) {
        if (question == Question.closest_hit) {
            hit = closest(ray);
            if (has_contacts() && ray.medium != air && is_clear_solid(hit)) {
                hit.leaves_medium = medium_ends_at(ray, distance_to(ray, hit));
            }
        } else {
            const bool measures = question == Question.blocker_distance;
            const DriverHit found = find(ray, 0.0, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | (measures ? 0 : RAY_FLAG_SKIP_CLOSEST_HIT_SHADER), 0);
            if (found.geometry != DriverHit.missed) {
                hit = Hit.unnamed();
                blocker_distance = measures ? distance_to(ray, unsettled(found)) : 0.0;
            }
        }
        return true;
    }

    // The rest is internal.

    static DriverHit find(Ray ray, float start, uint flags, uint passes) {
        // A quad has only a front, so a ray never meets the face that it leaves. Meshes opt out of
        // this, and show every candidate to the filter if it is to cull some.
        flags |= (has_voxels ? RAY_FLAG_CULL_BACK_FACING_TRIANGLES : 0) |
                 (passes != 0 ? RAY_FLAG_FORCE_NON_OPAQUE : has_alpha ? 0 : RAY_FLAG_FORCE_OPAQUE);
        return Search.find(structure_at(driver_world.structure),
                           { ray.origin.position, min(start, ray.reach), ray.direction, ray.reach }, flags, { ray.seed, passes });
    }

    static Hit closest(Ray distant_ray) {
        Ray ray = brought_near(distant_ray);
        Hit hit = Hit.none();
        // Filtering is slow, so a ray is traced with it only once it has met something to pass.
        uint passes = 0;
        float start = 0.0;
        bool searches = true;
        while (searches) {
            const DriverHit found = find(ray, start, 0, passes);
            searches = false;
            if (found.geometry == DriverHit.missed) {
                continue;
            }
            const uint passable = ~passes & ((has_meshes && ray.is_from_camera ? passes_one_sided_backs : 0) |
                                             (has_contacts() ? passes_exits : 0));
            float distance;
            bool is_front = true;
            Hit met;
            if (found.is_mesh) {
                met = Hit.on_triangle(found.part, found.triangle, found.coordinates);
                distance = 0.0;
                if ((passable & kind_of_back(found, false)) != 0) {
                    const TriangleGeometry geometry = TrianglePoint(found.part, found.triangle, found.coordinates).geometry();
                    is_front = dot(geometry.normal, ray.direction) < 0.0;
                    distance = dot(geometry.position - ray.origin.position, ray.direction);
                }
            } else {
                met = resolve_quad(ray, found, distance);
                if (!is_lone_grid && !met.found) {
                    start = max(start, distance) * (1.0 + exp2(-12.0)) + surfaces.coarsest_cell * exp2(-10.0);
                    searches = start < ray.reach;
                    continue;
                }
            }
            const uint back = passable != 0 ? passable & kind_of_back(found, is_front) : 0;
            if (back != passes_one_sided_backs) {
                hit = met;
            }
            if (back == passes_exits) {
                ray.reach = min(ray.reach, max(0.0, distance) + contact_margin(ray.origin, distance));
            }
            passes |= back;
            searches = (has_meshes || has_contacts()) && back != 0;
        }
        return hit;
    }

    /// On a quad, its first cell.
    static Hit unsettled(DriverHit found) {
        if (found.is_mesh) {
            return Hit.on_triangle(found.part, found.triangle, found.coordinates);
        }
        const QuadRegion region = load_record(driver_world.regions + found.geometry);
        const Quad quad = Quad(load_quad(found), region.corner);
        return Hit.on_voxel(region.grid, quad.first, quad.face);
    }

    static float distance_to(Ray ray, Hit hit) {
        if (hit.is_triangle) {
            return length(TrianglePoint(hit.owner, hit.triangle, hit.coordinates).geometry().position - ray.origin.position);
        }
        return GridRay.from(ray, hit.owner, load_grid(hit.owner)).distance_to_face(hit.cell, hit.face);
    }

    static bool is_clear_solid(Hit hit) {
        if (!hit.found) {
            return false;
        }
        if (hit.is_triangle) {
            return (surfaces.parts[hit.owner].flags & part_is_solid) != 0;
        }
        const uint material = load_grid(hit.owner).material_at(hit.cell);
        return material != air && is_clear(material);
    }

    /// The closest hit hides a back that lies a rounding error beyond it, so this asks for backs alone.
    static bool medium_ends_at(Ray ray, float distance) {
        const float margin = contact_margin(ray.origin, distance);
        ray.reach = distance + margin;
        const DriverHit found = find(ray, max(0.0, distance - margin), 0, passes_all_but_exits);
        if (found.geometry == DriverHit.missed) {
            return false;
        }
        const Hit back = unsettled(found);
        if (back.is_triangle) {
            return surfaces.parts[back.owner].material == ray.medium;
        }
        // A quad may span several materials, but the ray has crossed only the one that it starts in.
        const Grid grid = load_grid(back.owner);
        return grid.material_at(ray.origin.point_in(back.owner, grid).cell) == ray.medium;
    }
}
