#pragma once

#include "luxel/scene.hpp"
#include "luxel/settings.hpp"
#include "picture.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace luxel::cli {

/// What a renderer is given.
struct Setup {
    Scene scene;
    RenderSettings settings;
    /// Changes with whatever in those two decides the picture.
    std::string fingerprint;
};

/// The few pictures of a sequence by which all of it is exposed.
using Metering = std::vector<Setup>;

/// One picture of a batch, ready for the device.
struct Shot {
    Setup setup;
    std::uint32_t samples = 0;
    PictureRequest request;
    /// Null unless it decides the exposure.
    std::shared_ptr<const Metering> metering;
    /// Changes with whatever decides the picture's files.
    std::string fingerprint;
    bool has_large_scene = false;

    // For the record.
    std::vector<std::filesystem::path> scene_files;
    std::filesystem::path job_file;
    std::optional<double> degrees;
    std::optional<std::uint32_t> frame;
    /// Those of the files that it replaces.
    std::vector<std::string> replaced_checksums;
};

} // namespace luxel::cli
