#pragma once

#include "io/asset.hpp"
#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"

#include <filesystem>
#include <span>

namespace luxel::io {

inline constexpr double min_voxel_size = 1e-6;
inline constexpr double max_voxel_size = 1e4;

/// Throws an InputError for options that make no sense.
void validate(const LoadOptions& options);

/// Reads any mix of .vox, glTF, OBJ, Minecraft and scene files as one scene. The .vox files merge
/// into one grid. Throws an InputError that names the file and the cause.
[[nodiscard]] scene::Snapshot load_scene(std::span<const std::filesystem::path> files,
                                         const LoadOptions& options);
[[nodiscard]] scene::Snapshot load_scene(BuiltIn which, const LoadOptions& options);

} // namespace luxel::io
