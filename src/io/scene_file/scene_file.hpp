#pragma once

#include "io/asset.hpp"

namespace luxel::io {

/// Reads a JSON scene file and the files that it names. Whatever `options` sets overrides it.
/// Throws an InputError that names the file, the key's path and the cause.
[[nodiscard]] Asset load_scene_file(const std::filesystem::path& file, const LoadOptions& options);

} // namespace luxel::io
