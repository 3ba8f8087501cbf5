#pragma once

#include "io/counted.hpp"
#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"

#include <filesystem>

namespace luxel::io {

/// Reads a .gltf or .glb file's meshes, materials, textures, lights and cameras. Throws an
/// InputError that names the item and the cause, and leaves naming the file to the caller.
[[nodiscard]] Counted<scene::Snapshot> count_gltf(const std::filesystem::path& file,
                                                  const LoadOptions& options);

} // namespace luxel::io
