#pragma once

#include "luxel/scene_contents.hpp"
#include "scene/voxel_grid.hpp"

#include <cstddef>

namespace luxel::scene {

/// How often `generate_grid` calls its generator for this box.
[[nodiscard]] std::size_t count_parts(const CellBox& box);

/// Throws whatever `generator` throws, and an InputError if the box is too large.
[[nodiscard]] VoxelGrid generate_grid(const CellBox& box, const CellGenerator& generator);

} // namespace luxel::scene
