#pragma once

#include <cstdint>
#include <filesystem>

namespace luxel {

enum class FileKind : std::uint8_t { vox, gltf, obj, minecraft, scene_file, sky, other };

/// By the extension, in any case. The file need not exist.
[[nodiscard]] FileKind kind_of(const std::filesystem::path& file);

} // namespace luxel
