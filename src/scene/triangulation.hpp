#pragma once

#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace luxel::scene {

/// The most corners of a polygon that is not convex.
inline constexpr std::size_t max_concave_corners = 4096;

/// Cuts a roughly planar polygon of n ≥ 3 corners into n - 2 triangles that wind as it does. A
/// convex one becomes a fan around its first corner. Throws an InputError past the limit.
[[nodiscard]] std::vector<glm::uvec3> triangulate(std::span<const glm::vec3> corners);

} // namespace luxel::scene
