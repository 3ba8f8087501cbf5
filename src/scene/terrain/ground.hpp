#pragma once

#include "scene/terrain/landscape.hpp"
#include "scene/terrain/part.hpp"

namespace luxel::scene::terrain {

/// The middle of a cavern that is always there, below the first town.
inline constexpr glm::vec3 grotto_centre{0.0F, 28.0F, 0.0F};

/// Strata, ores, caves and their crystals, soil, lakes and streets.
void draw_ground(const Part& part, const Landscape& land);

/// Whether a tunnel passes through `cell`, or close by.
[[nodiscard]] bool is_near_tunnel(const glm::ivec3& cell);

} // namespace luxel::scene::terrain
