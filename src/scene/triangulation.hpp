#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace luxel::scene {

/// The most corners of a polygon that is not convex.
inline constexpr std::size_t max_concave_corners = 4096;

/// Cuts a roughly planar polygon of n ≥ 3 vertices into n - 2 triangles that wind as it does, and
/// appends them. A convex one becomes a fan around its first corner. Throws an InputError past the
/// limit.
void triangulate(std::span<const std::uint32_t> polygon, std::span<const glm::vec3> positions,
                 std::vector<glm::uvec3>& triangles);

} // namespace luxel::scene
