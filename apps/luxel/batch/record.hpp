#pragma once

#include "batch/shot.hpp"
#include "picture.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

/// The JSON file beside each of a batch's pictures. It describes the picture to a data set, and
/// tells a rerun what is finished.
namespace luxel::cli {

[[nodiscard]] std::filesystem::path record_path(const std::filesystem::path& picture);

/// `files` are those of `picture`.
[[nodiscard]] EncodedFile encode_record(const Shot& shot, const Picture& picture,
                                        std::span<const EncodedFile> files);

struct Standing {
    bool is_finished = false;
    /// What a batch wrote for this scene and job file, and nobody has changed since. Any other file
    /// in the picture's place is somebody else's.
    std::vector<std::filesystem::path> own_files;
    /// Of those, but for the record.
    std::vector<std::string> checksums;
};

[[nodiscard]] Standing standing_of(const Shot& shot);

} // namespace luxel::cli
