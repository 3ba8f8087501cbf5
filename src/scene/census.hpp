#pragma once

#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"

namespace luxel::scene {

/// Counts every cell, so it takes time in proportion to the grid's memory.
[[nodiscard]] SceneInfo take_census(const Snapshot& snapshot);

} // namespace luxel::scene
