#pragma once

#include "oracle/ray.hpp"
#include "scene/voxel_grid.hpp"

#include <cstdint>
#include <utility>
#include <vector>

// Lengths here are in voxels.
namespace luxel::testing {

/// A tracer may be off by `base_tolerance + distance * angular_tolerance` along each axis, at that
/// distance from the eye.
inline constexpr double base_tolerance = 0x1p-9;
inline constexpr double angular_tolerance = 0x1p-19;

/// The points within tolerance of a ray.
class Tube {
public:
    Tube(const oracle::Ray& ray, const glm::dvec3& eye) : ray_(ray), eye_(eye) {}

    [[nodiscard]] const oracle::Ray& ray() const { return ray_; }
    [[nodiscard]] double tolerance_at(const glm::dvec3& point) const;

    /// The stretch of the ray that is within tolerance of a box, a cell or a cell's face.
    [[nodiscard]] oracle::Span near_box(const glm::dvec3& low, const glm::dvec3& high) const;
    [[nodiscard]] oracle::Span near_cell(const glm::ivec3& cell) const;
    [[nodiscard]] oracle::Span near_face(const glm::ivec3& cell, std::uint8_t face) const;

private:
    oracle::Ray ray_;
    glm::dvec3 eye_;
};

/// Where a ray can get to if it stays inside its tube, never turns back, and passes from one cell
/// of its medium to the next only through the face that they share.
struct Reach {
    /// The voxel faces that it can end on.
    std::vector<std::pair<glm::ivec3, std::uint8_t>> faces;
    /// How far it can get; infinite if it can leave the world.
    double distance = 0.0;
};

/// `medium` is the value of the cells that the ray starts in and may pass: air, or a clear one.
[[nodiscard]] Reach reach_of(const Tube& tube, const scene::VoxelGrid& grid,
                             scene::MaterialId medium);

} // namespace luxel::testing
