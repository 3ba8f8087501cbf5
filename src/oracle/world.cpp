#include "oracle/world.hpp"

#include "oracle/voxel_walk.hpp"
#include "scene/lone_grid.hpp"

#include <glm/common.hpp>

namespace luxel::oracle {
namespace {

using Kind = PixelSurface::Kind;

/// In voxels: four times the spacing of doubles at the furthest cell that a grid may have.
constexpr double clearance = 0x1p-20;

} // namespace

World::World(const scene::Snapshot& snapshot, const RenderSettings& settings)
    : snapshot_(&snapshot), mode_(settings.materials) {
    const std::optional<Ground>& ground = settings.environment.ground;
    if (ground && settings.camera.eye.y > ground->height) {
        ground_ = ground;
    }
}

Hit World::trace(const Ray& ray) const {
    Hit nearest;
    for (const Hit& hit : {trace_voxels(ray), trace_ground(ray)}) {
        if (hit.kind != Kind::miss &&
            (nearest.kind == Kind::miss || hit.distance < nearest.distance)) {
            nearest = hit;
        }
    }
    return nearest;
}

Hit World::trace_voxels(const Ray& ray) const {
    const double size = scene::lone_voxel_size(*snapshot_);
    const Ray local = ray.in_units_of(size);
    if (const auto around = material_at(scene::lone_grid(*snapshot_), local.origin);
        around != scene::air) {
        return {.kind = Kind::buried, .cell = glm::floor(local.origin), .material = around};
    }
    const std::optional<Boundary> boundary = next_boundary(scene::lone_grid(*snapshot_), local);
    if (!boundary) {
        return {};
    }
    // Clamping on all three axes keeps a hit at a corner from rounding into a third cell.
    const glm::ivec3 normal = face_normal(boundary->face);
    const glm::dvec3 came_from = boundary->cell + normal;
    const glm::dvec3 departure = glm::clamp(local.at(boundary->distance), came_from + clearance,
                                            came_from + (1.0 - clearance));
    return {.kind = Kind::voxel,
            .distance = boundary->distance * size,
            .normal = normal,
            .departure = departure * size,
            .cell = boundary->cell,
            .face = boundary->face,
            .material = boundary->into};
}

Hit World::trace_ground(const Ray& ray) const {
    if (!ground_ || ray.origin.y < ground_->height || ray.direction.y >= 0.0) {
        return {};
    }
    const double distance = (ground_->height - ray.origin.y) / ray.direction.y;
    glm::dvec3 departure = ray.at(distance);
    departure.y = ground_->height + (clearance * scene::lone_voxel_size(*snapshot_));
    return {.kind = Kind::ground,
            .distance = distance,
            .normal = {0.0, 1.0, 0.0},
            .departure = departure};
}

Finish World::finish(const Hit& hit) const {
    if (hit.kind == Kind::miss || hit.kind == Kind::buried) {
        return {};
    }
    if (mode_ == MaterialMode::white) {
        return {.albedo = glm::dvec3(1.0)};
    }
    if (hit.kind == Kind::ground) {
        return {.albedo = ground_.value().albedo};
    }
    const scene::Material& material = snapshot_->materials.at(hit.material);
    return {.albedo = material.base_color,
            .emission = mode_ == MaterialMode::full ? material.emission : glm::vec3(0.0F)};
}

} // namespace luxel::oracle
