#pragma once

#include "oracle/ray.hpp"
#include "scene/voxel_grid.hpp"

#include <cstdint>
#include <optional>

// Lengths here are in voxels.
namespace luxel::oracle {

/// Where a ray passes from one material into another.
struct Boundary {
    double distance = 0.0;
    /// The cell that the ray enters.
    glm::ivec3 cell{0};
    /// The side by which it enters: 0 to 5 for -X, +X, -Y, +Y, -Z, +Z.
    std::uint8_t face = 0;
    scene::MaterialId from = scene::air;
    scene::MaterialId into = scene::air;
};

/// The step from a cell to its neighbour across `face`.
[[nodiscard]] glm::ivec3 face_normal(std::uint8_t face);

/// A point on the border of two cells belongs to the higher one.
[[nodiscard]] scene::MaterialId material_at(const scene::VoxelGrid& grid, const glm::dvec3& point);

/// The first boundary along `ray`. The walk moves only between cells that share a face, also
/// through an exact edge or corner, so it cannot slip between two voxels that touch.
[[nodiscard]] std::optional<Boundary> next_boundary(const scene::VoxelGrid& grid, const Ray& ray);

} // namespace luxel::oracle
