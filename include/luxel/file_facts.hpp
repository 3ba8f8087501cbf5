#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

// What a file holds beyond the one pose that `Scene::load` takes from it. These throw an InputError
// that names the file and the cause.
namespace luxel {

/// The images and buffers that a glTF or MTL file names and that exist, whether or not it uses
/// them. Other kinds of file give none.
[[nodiscard]] std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& file);

/// All zero for a file in which nothing moves.
struct AnimationRange {
    /// Of a .vox file, as LoadOptions::frame counts. Both are included.
    std::uint32_t first_keyframe = 0;
    std::uint32_t last_keyframe = 0;
    /// Of a glTF file: the time of its last key.
    double seconds = 0.0;
};

[[nodiscard]] AnimationRange animation_range(const std::filesystem::path& file);

} // namespace luxel
