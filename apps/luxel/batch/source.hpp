#pragma once

#include "batch/batch_job.hpp"
#include "luxel/scene.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace luxel::cli {

/// A job's scene, loaded.
struct Source {
    Scene scene;
    /// All that were read.
    std::vector<std::filesystem::path> files;
    /// Changes with what the scene looks like, and with its names.
    std::string fingerprint;
};

/// With the job's own lights.
[[nodiscard]] Source load_source(const BatchJob& job);

/// Scenes that take more are not loaded ahead, and share one studio.
inline constexpr std::uint64_t large_scene_bytes = 512'000'000;

/// An estimate, on the high side, of the host's memory that it takes once it is built.
[[nodiscard]] std::uint64_t rough_bytes(const Source& source);

/// Before it is loaded. A scene file or a folder may stand for any amount.
[[nodiscard]] bool may_be_large(const BatchJob& job);

} // namespace luxel::cli
