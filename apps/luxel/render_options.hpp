#pragma once

#include "luxel/device.hpp"
#include "luxel/scene.hpp"
#include "luxel/settings.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace luxel::cli {

struct SceneOptions {
    /// None means the built-in street.
    std::vector<std::filesystem::path> files;
    LoadOptions load;
};

[[nodiscard]] Scene load_scene(const SceneOptions& options);

// In these, whatever is unset is left as the scene has it.

struct CameraOptions {
    /// A stored camera's index or name.
    std::optional<std::string> stored;
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> look_at;
    std::optional<double> fov_degrees;
};

struct EnvironmentOptions {
    std::optional<Sky> sky;
    bool no_sun = false;
    std::optional<glm::dvec3> sun_direction;
    std::optional<float> sun_irradiance;
    std::optional<double> sun_radius_degrees;
    std::optional<bool> ground;
};

/// What `render` and `bench` share.
struct RenderOptions {
    SceneOptions scene;
    CameraOptions camera;
    EnvironmentOptions environment;
    /// The defaults of these two depend on the device.
    std::optional<glm::uvec2> size;
    std::optional<std::uint32_t> samples;
    /// All but size, camera and environment, which come from the fields above.
    RenderSettings settings;
    TracerSettings tracer;
    DeviceOptions device;
    /// Where the JSON report goes.
    std::optional<std::filesystem::path> report;
};

/// Throws an InputError for options that contradict each other in any scene.
void check_consistency(const RenderOptions& options);

/// The options laid over the scene's own camera and environment, and validated.
[[nodiscard]] RenderSettings resolve_settings(const RenderOptions& options, const Scene& scene);

} // namespace luxel::cli
