#pragma once

#include "luxel/environment.hpp"

#include <filesystem>

namespace luxel {

/// A sky from an equirectangular .hdr, .exr or .pfm file, whose values are taken as cd/m². With a
/// warning, negative and NaN values become 0, and infinite ones the file's brightest. Throws an
/// InputError that names the file and the cause.
[[nodiscard]] Sky read_sky(const std::filesystem::path& file);

} // namespace luxel
