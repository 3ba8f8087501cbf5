#pragma once

#include "luxel/scene.hpp"
#include "scene/snapshot.hpp"

#include <filesystem>

namespace luxel::io {

/// Reads an OBJ file and its materials as one mesh, with a primitive for each material. Throws an
/// InputError that names the item and the cause, and leaves naming the file to the caller.
[[nodiscard]] scene::Snapshot load_obj(const std::filesystem::path& file,
                                       const LoadOptions& options);

} // namespace luxel::io
