#include "oracle/world.hpp"

#include <glm/common.hpp>
#include <set>

namespace luxel::oracle {
namespace {

using Kind = PixelSurface::Kind;

/// In voxels: four times the spacing of doubles at the furthest cell that a grid may have.
constexpr double voxel_clearance = 0x1p-20;

/// A hit on a plane, with room for the rounding of the numbers that led there.
Hit plane_hit(Kind kind, const Ray& ray, double distance, const glm::dvec3& normal) {
    const glm::dvec3 step = normal * (0x1p-36 * (1.0 + glm::length(ray.origin) + distance));
    return {.kind = kind,
            .distance = distance,
            .normal = normal,
            .before = ray.at(distance) + step,
            .beyond = ray.at(distance) - step};
}

Finish::Kind kind_of(const scene::Material& material, const Hit& hit, double eta) {
    using enum Finish::Kind;
    if (material.unlit) {
        return unlit;
    }
    if (material.metallic > 0.0F || material.clearcoat > 0.0F ||
        material.sheen_color != glm::vec3(0.0F)) {
        return other;
    }
    if (material.transmission < 1.0F) {
        return material.transmission == 0.0F && material.specular == 0.0F ? lambertian : other;
    }
    if (hit.kind == Kind::voxel && eta == 1.0) {
        return open;
    }
    if (material.roughness > 0.0F || material.specular < 1.0F) {
        return other;
    }
    return hit.kind == Kind::triangle && material.thin ? thin_glass : glass;
}

} // namespace

Stops centre_ray_rule(double alpha_error) {
    return [alpha_error](const MeshPoint& point) {
        return !point.is_culled() && point.coverage(alpha_error) >= 0.5;
    };
}

World::World(const scene::Snapshot& snapshot, const RenderSettings& settings)
    : snapshot_(&snapshot), grids_(snapshot.grids.begin(), snapshot.grids.end()),
      triangles_(snapshot), mode_(settings.materials) {
    const std::optional<Ground>& ground = settings.environment.ground;
    if (ground && settings.camera.eye.y > ground->height) {
        ground_ = ground;
    }
}

Hit World::trace(const Ray& ray, const Stops& stops) const {
    Hit nearest;
    const auto consider = [&](const Hit& hit) {
        if (hit.kind != Kind::miss &&
            (nearest.kind == Kind::miss || hit.distance < nearest.distance)) {
            nearest = hit;
        }
    };
    for (std::uint32_t instance = 0; instance < grids_.size(); ++instance) {
        consider(trace_grid(instance, ray));
    }
    consider(trace_triangles(ray, stops));
    consider(trace_ground(ray));
    return nearest;
}

Hit World::trace_grid(std::uint32_t instance, const Ray& ray) const {
    const PlacedGrid& placed = grids_[instance];
    const Ray local = placed.to_cells(ray);
    const scene::MaterialId around = placed.material(material_at(placed.grid(), local.origin));
    if (around != scene::air && !is_clear(around)) {
        return {.kind = Kind::buried,
                .instance = instance,
                .cell = glm::floor(local.origin),
                .material = around};
    }
    const std::optional<Boundary> boundary = next_boundary(placed.grid(), local);
    if (!boundary) {
        return {};
    }
    // Clamping on all three axes keeps a hit at a corner from rounding into a third cell.
    const auto within = [&](const glm::dvec3& cell) {
        return placed.to_world(glm::clamp(local.at(boundary->distance), cell + voxel_clearance,
                                          cell + (1.0 - voxel_clearance)));
    };
    const glm::ivec3 came_from = boundary->cell + face_normal(boundary->face);
    const bool leaves = boundary->into == scene::air;
    return {.kind = Kind::voxel,
            .distance = boundary->distance / placed.cells_per_metre(ray),
            .normal = placed.normal(boundary->face),
            .before = within(came_from),
            .beyond = within(boundary->cell),
            .from = placed.material(boundary->from),
            .into = placed.material(boundary->into),
            .instance = instance,
            .cell = leaves ? came_from : boundary->cell,
            .face = static_cast<std::uint8_t>(leaves ? boundary->face ^ 1U : boundary->face),
            .material = placed.material(leaves ? boundary->from : boundary->into)};
}

Hit World::trace_triangles(const Ray& ray, const Stops& stops) const {
    const std::optional<Crossing> crossing = triangles_.first(ray, [&](const Crossing& candidate) {
        return stops(MeshPoint(*snapshot_, candidate, ray.direction));
    });
    return crossing ? hit_at(*crossing, ray) : Hit{};
}

Hit World::hit_at(const Crossing& crossing, const Ray& ray) const {
    const MeshPoint point(*snapshot_, crossing, ray.direction);
    Hit hit = plane_hit(Kind::triangle, ray, crossing.distance, point.flat_normal());
    hit.instance = static_cast<std::uint32_t>(grids_.size()) + crossing.triangle->instance;
    hit.material = point.material_id();
    (point.is_front() || point.material().thin ? hit.into : hit.from) = hit.material;
    hit.point = point;
    return hit;
}

Hit World::trace_ground(const Ray& ray) const {
    if (!ground_ || ray.origin.y < ground_->height || ray.direction.y >= 0.0) {
        return {};
    }
    return plane_hit(Kind::ground, ray, (ground_->height - ray.origin.y) / ray.direction.y,
                     {0.0, 1.0, 0.0});
}

Finish World::finish(const Hit& hit) const {
    if (hit.kind == Kind::miss || hit.kind == Kind::buried) {
        return {};
    }
    if (mode_ == MaterialMode::white) {
        return {Finish::Kind::lambertian, glm::dvec3(1.0)};
    }
    if (hit.kind == Kind::ground) {
        return {Finish::Kind::lambertian, ground_.value().albedo};
    }
    const scene::Material& material = snapshot_->materials.at(hit.material);
    const glm::dvec3 albedo =
        hit.point ? glm::dvec3(hit.point->base_color()) : glm::dvec3(material.base_color);
    if (mode_ == MaterialMode::diffuse) {
        return {Finish::Kind::lambertian, albedo};
    }
    // A voxel shines outwards only.
    const glm::dvec3 of_voxel(hit.into == scene::air ? glm::vec3(0.0F) : material.emission);
    const glm::dvec3 emission = hit.point ? hit.point->emission() : of_voxel;
    const double eta = ior(hit.into) / ior(hit.from);
    return {kind_of(material, hit, eta), albedo, material.unlit ? albedo : emission, eta};
}

bool World::is_clear(scene::MaterialId material) const {
    return mode_ == MaterialMode::full && material != scene::air &&
           snapshot_->materials.at(material).transmission > 0.0F;
}

scene::MaterialId World::material_around(const glm::dvec3& point) const {
    for (const PlacedGrid& placed : grids_) {
        if (const auto value = material_at(placed.grid(), placed.to_cells(point));
            value != scene::air) {
            return placed.material(value);
        }
    }
    return scene::air;
}

scene::MaterialId World::solid_around(const glm::dvec3& point) const {
    const auto is_solid = [&](const MeshPoint& met) {
        return is_clear(met.material_id()) && !met.material().thin;
    };
    // The first solid that a ray leaves without having entered it.
    const auto first_left = [&](Ray ray) {
        std::multiset<scene::MaterialId> entered;
        for (Hit hit = trace_triangles(ray, is_solid); hit.kind != Kind::miss;
             hit = trace_triangles(ray, is_solid)) {
            if (hit.into != scene::air) {
                entered.insert(hit.material);
            } else if (!entered.extract(hit.material)) {
                return hit.material;
            }
            ray.origin = hit.beyond;
        }
        return scene::air;
    };
    const scene::MaterialId above = first_left({point, {0.0, 1.0, 0.0}});
    const bool is_submerged =
        ior(above) < 1.4F &&
        trace({point, {0.0, 1.0, 0.0}}, [](const MeshPoint&) { return true; }).from == above;
    return is_submerged || above == first_left({point, {0.0, -1.0, 0.0}}) ? above : scene::air;
}

double World::ior(scene::MaterialId material) const {
    return material == scene::air ? 1.0 : snapshot_->materials.at(material).ior;
}

} // namespace luxel::oracle
