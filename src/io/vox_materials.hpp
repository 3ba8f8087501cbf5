#pragma once

#include "io/vox_chunks.hpp"
#include "scene/material.hpp"

#include <vector>

namespace luxel::io::vox {

/// One for each palette index from 1 to 255. docs/vox.md gives the mapping.
[[nodiscard]] std::vector<scene::Material> materials_of(const File& file, double voxel_size);

} // namespace luxel::io::vox
