#pragma once

#include "cameras.hpp"
#include "luxel/device.hpp"
#include "luxel/renderer.hpp"
#include "luxel/scene.hpp"
#include "luxel/settings.hpp"

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace luxel::cli {

struct SceneOptions {
    /// None means the built-in street.
    std::vector<std::filesystem::path> files;
    LoadOptions load;
};

[[nodiscard]] Scene load_scene(const SceneOptions& options);

struct LoadedScene {
    Scene scene;
    /// Those of the options, and all that were read for them.
    std::vector<std::filesystem::path> files;
};

[[nodiscard]] LoadedScene load_listing_files(SceneOptions options);

/// A sky, or the file that holds one.
using SkyChoice = std::variant<Sky, std::filesystem::path>;

/// Whatever is unset is left as the scene has it.
struct EnvironmentOptions {
    std::optional<SkyChoice> sky;
    std::optional<double> sky_rotation_degrees;
    std::optional<float> sky_intensity;
    bool no_sun = false;
    std::optional<glm::dvec3> sun_direction;
    std::optional<float> sun_irradiance;
    std::optional<double> sun_radius_degrees;
    std::optional<bool> ground;
};

/// Null unless the sky is yet to be read from one.
[[nodiscard]] const std::filesystem::path* sky_file(const EnvironmentOptions& options);

/// As RenderChoices::noise, switches a scene file's target off.
inline constexpr float no_noise_target = 0.0F;

/// What the commands that render share.
struct RenderOptions {
    SceneOptions scene;
    CameraOptions camera;
    EnvironmentOptions environment;
    RenderChoices choices;
    std::set<Aov> aovs;
    /// Seconds of sampling.
    std::optional<double> time_limit;
    TracerSettings tracer;
    DeviceOptions device;
    /// Where the JSON report goes.
    std::optional<std::filesystem::path> report;
};

/// Whether it is the driver's, to which `merge` and `region` mean something.
[[nodiscard]] constexpr bool traces_quads(Tracer tracer) {
    return tracer == Tracer::ray_query || tracer == Tracer::rt_pipeline;
}

/// The files that the options name for reading.
[[nodiscard]] std::vector<std::filesystem::path> input_files(const RenderOptions& options);

/// Throws an InputError for options that contradict each other in any scene.
void check_consistency(const RenderOptions& options);

/// The options laid over the scene's own camera, environment and choices, and validated.
[[nodiscard]] RenderSettings resolve_settings(const RenderOptions& options, const Scene& scene);

} // namespace luxel::cli
