#pragma once

#include "luxel/scene_contents.hpp"

#include <cstdint>

namespace luxel::scene {

inline constexpr std::uint32_t least_terrain_side = 32;
inline constexpr std::uint32_t greatest_terrain_side = 8192;

/// The middle `side` by `side` cells of an endless country of hills, lakes, forests, caves and
/// towns. Throws an InputError if the side is out of range.
[[nodiscard]] SceneContents terrain_contents(std::uint32_t side, double voxel_size);

} // namespace luxel::scene
