#pragma once

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

// The limits that several formats share. docs/limits.md gives every limit.

namespace luxel::io {

/// Of a .vox, glTF or OBJ file, and of each buffer that one names.
inline constexpr std::uint64_t max_model_bytes = std::uint64_t{8} << 30U;
/// Of a texture's file, or a PNG file to compare. stb counts bytes in an int.
inline constexpr std::uint64_t max_image_bytes = (std::uint64_t{2} << 30U) - 1;
/// Of a scene file, an MTL file or a table of blocks.
inline constexpr std::uint64_t max_description_bytes = std::uint64_t{256} << 20U;
/// Each pose of a morphed or skinned mesh counts; further instances do not.
inline constexpr std::uint64_t max_stored_triangles = 1U << 27U;
inline constexpr std::uint64_t max_instances = 1U << 22U;
/// Each instance's count. A driver's instance carries a 24-bit number, which these share with the
/// voxels' regions.
inline constexpr std::uint64_t max_placed_primitives = 1U << 23U;
/// Of all of a file's textures: 8 GiB.
inline constexpr std::uint64_t max_texels = std::uint64_t{1} << 31U;

/// Adds to a running total of `what`, and throws an InputError once that is past the limit.
inline void add_within(std::uint64_t& total, std::uint64_t more, std::uint64_t limit,
                       std::string_view what) {
    total += more;
    if (total > limit) {
        throw InputError(fmt::format("brings the {} to {}; the limit is {}", what, total, limit));
    }
}

/// The same, blaming an item of a JSON document.
void add_within(std::uint64_t& total, std::uint64_t more, std::uint64_t limit,
                std::string_view what, const auto& item) {
    try {
        add_within(total, more, limit, what);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", item.path(), error.what()));
    }
}

/// A name that instancing may copy millions of times. A long one is cut between two characters.
[[nodiscard]] inline std::string short_name(std::string_view name) {
    constexpr std::size_t longest = 1024;
    std::size_t size = std::min(name.size(), longest);
    while (size > 0 && size < name.size() && (name[size] & 0xC0) == 0x80) {
        --size;
    }
    return std::string(name.substr(0, size));
}

} // namespace luxel::io
