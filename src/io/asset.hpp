#pragma once

#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"
#include "scene/surroundings.hpp"

#include <cstdint>
#include <filesystem>
#include <span>

namespace luxel::io {

/// What files hold, before it joins a scene. The snapshot's environment means nothing yet.
struct Asset {
    scene::Snapshot snapshot;
    scene::Surroundings surroundings;
};

enum class BuiltIn : std::uint8_t { street, blank };

/// Unlike a file's, its snapshot has its environment.
[[nodiscard]] scene::Snapshot load_built_in(BuiltIn which, const LoadOptions& options);

// These throw an InputError that names the file and the cause.

/// A .vox, .gltf, .glb or .obj file, by its extension.
[[nodiscard]] Asset load_asset(const std::filesystem::path& file, const LoadOptions& options);

/// Reads the files into one grid, where a later file's voxels replace an earlier one's. File k's
/// palette index i is material 255 k + i.
[[nodiscard]] Asset load_vox_files(std::span<const std::filesystem::path> files,
                                   const LoadOptions& options);

} // namespace luxel::io
