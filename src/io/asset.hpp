#pragma once

#include "io/provenance.hpp"
#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"
#include "scene/surroundings.hpp"

#include <filesystem>
#include <span>

namespace luxel::io {

/// What files hold, before it joins a scene. The snapshot's environment means nothing yet.
struct Asset {
    scene::Snapshot snapshot;
    scene::Surroundings surroundings;
    Provenance provenance;
};

/// Unlike a file's, its snapshot has its environment.
[[nodiscard]] Asset load_built_in(BuiltIn which, const LoadOptions& options);

// These throw an InputError that names the file and the cause.

/// A .vox, glTF, OBJ or Minecraft file, by its extension.
[[nodiscard]] Asset load_asset(const std::filesystem::path& file, const LoadOptions& options);

/// Reads the files into one grid, where a later file's voxels replace an earlier one's. File k's
/// palette index i is material 255 k + i.
[[nodiscard]] Asset load_vox_files(std::span<const std::filesystem::path> files,
                                   const LoadOptions& options);

} // namespace luxel::io
