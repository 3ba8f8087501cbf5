#pragma once

#include "batch/shot.hpp"
#include "picture.hpp"

#include <cstdint>
#include <filesystem>
#include <span>

/// The JSON file beside each of a batch's pictures. It describes the picture to a data set, and
/// tells a rerun what is finished.
namespace luxel::cli {

[[nodiscard]] std::filesystem::path record_path(const std::filesystem::path& picture);

/// `files` are those of `picture`.
[[nodiscard]] EncodedFile encode_record(const Shot& shot, const Picture& picture,
                                        std::span<const EncodedFile> files);

enum class Standing : std::uint8_t {
    /// No batch has written this picture, so any file in its place is somebody else's.
    unrecorded,
    /// Of other inputs or settings, or with a file missing or changed.
    stale,
    finished,
};

[[nodiscard]] Standing standing_of(const Shot& shot);

} // namespace luxel::cli
