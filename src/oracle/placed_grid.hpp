#pragma once

#include "oracle/ray.hpp"
#include "oracle/voxel_walk.hpp"
#include "scene/snapshot.hpp"

#include <glm/matrix.hpp>

namespace luxel::oracle {

/// Converts between world space and the cells of a grid instance, which must outlive it.
class PlacedGrid {
public:
    explicit PlacedGrid(const scene::GridInstance& instance)
        : instance_(&instance),
          cells_from_world_(glm::inverse(glm::dmat3(instance.world_from_cells))) {}

    [[nodiscard]] const scene::VoxelGrid& grid() const { return *instance_->grid; }

    [[nodiscard]] glm::dvec3 to_cells(const glm::dvec3& point) const {
        return cells_from_world_ * (point - instance_->world_from_cells[3]);
    }
    [[nodiscard]] Ray to_cells(const Ray& ray) const {
        return {to_cells(ray.origin), glm::normalize(cells_from_world_ * ray.direction)};
    }
    [[nodiscard]] double cells_per_metre(const Ray& ray) const {
        return glm::length(cells_from_world_ * ray.direction);
    }
    [[nodiscard]] glm::dvec3 to_world(const glm::dvec3& point) const {
        return instance_->world_from_cells * glm::dvec4(point, 1.0);
    }
    /// Out of a cell's face, in world space.
    [[nodiscard]] glm::dvec3 normal(std::uint8_t face) const {
        return glm::normalize(glm::transpose(cells_from_world_) * glm::dvec3(face_normal(face)));
    }

    /// The scene's number for what a cell holds.
    [[nodiscard]] scene::MaterialId material(scene::MaterialId value) const {
        return value == scene::air
                   ? scene::air
                   : static_cast<scene::MaterialId>(instance_->material_base + value);
    }

private:
    const scene::GridInstance* instance_;
    glm::dmat3 cells_from_world_;
};

} // namespace luxel::oracle
