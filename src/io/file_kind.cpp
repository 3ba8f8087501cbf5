#include "luxel/file_kind.hpp"

#include "io/input_file.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace luxel {

FileKind kind_of(const std::filesystem::path& file) {
    using Entry = std::pair<std::string_view, FileKind>;
    static constexpr auto kinds = std::to_array<Entry>({
        {".vox", FileKind::vox},
        {".gltf", FileKind::gltf},
        {".glb", FileKind::gltf},
        {".obj", FileKind::obj},
        {".schem", FileKind::minecraft},
        {".litematic", FileKind::minecraft},
        {".schematic", FileKind::minecraft},
        {".json", FileKind::scene_file},
        {".hdr", FileKind::sky},
        {".exr", FileKind::sky},
        {".pfm", FileKind::sky},
    });
    const auto* found = std::ranges::find(kinds, io::lowercase_extension(file), &Entry::first);
    return found == kinds.end() ? FileKind::other : found->second;
}

} // namespace luxel
