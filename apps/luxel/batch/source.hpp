#pragma once

#include "batch/batch_job.hpp"
#include "luxel/scene.hpp"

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

} // namespace luxel::cli
