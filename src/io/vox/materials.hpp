#pragma once

#include "io/vox/chunks.hpp"
#include "scene/material.hpp"

#include <vector>

namespace luxel::io::vox {

inline constexpr float max_flux = 16.0F;
inline constexpr float max_ior = 10.0F;
inline constexpr float max_density = 1000.0F;

[[nodiscard]] Palette default_palette();

/// Of a palette entry and its MATL chunk. It has no name.
[[nodiscard]] scene::Material material_of(const glm::u8vec4& color, const Dict& settings,
                                          double voxel_size);

/// One for each palette index from 1 to 255. docs/vox.md gives the mapping.
[[nodiscard]] std::vector<scene::Material> materials_of(const File& file, double voxel_size);

} // namespace luxel::io::vox
