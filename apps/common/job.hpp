#pragma once

#include "render_options.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>

namespace luxel::cli {

/// Throws an InputError if an output cannot be written, or would replace an input or another
/// output.
void check_outputs(std::span<const std::filesystem::path> outputs,
                   std::span<const std::filesystem::path> inputs);

/// Throws an InputError for any other file that holds something: `--report` takes the next
/// argument when its own value is forgotten.
void check_replaces_only_a_report(const std::filesystem::path& report);

/// With the user's pipeline cache.
[[nodiscard]] Device open_device(DeviceOptions options);

/// Whether it is the CPU, and nobody asked for that.
[[nodiscard]] bool is_fallback(const Device& device, const DeviceOptions& options);
void announce_fallback(const Device& device);

/// What a command does when no size or sample count is given. Sizes have the aspect of a default
/// RenderSettings, so a camera framed before the device was known still fits.
struct Workload {
    glm::uvec2 size{0};
    std::uint32_t samples = 0;
};

/// The limit when --noise comes without --spp.
inline constexpr std::uint32_t most_adaptive_samples = 16384;

/// A scene and a device, ready for a Renderer.
struct Job {
    Scene scene;
    RenderSettings settings;
    std::uint32_t samples = 0;
    /// Automatic when unset.
    std::optional<float> exposure;
    ToneMap tone_map = DisplaySettings().tone_map;
    Device device;
    double load_seconds = 0.0;
};

/// Throws an InputError for settings that a command cannot use.
using SettingsCheck = std::function<void(const RenderSettings&)>;

/// Loads the scene while the device opens. Bad input is reported ahead of a bad device, and without
/// waiting for it. Checks `outputs`, also against the files that the inputs name.
[[nodiscard]] Job prepare_job(const RenderOptions& options,
                              std::span<const std::filesystem::path> outputs,
                              Workload (*workload_for)(DeviceKind),
                              const SettingsCheck& check = {});

} // namespace luxel::cli
