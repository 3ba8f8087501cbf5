#pragma once

#include "luxel/bounds.hpp"
#include "luxel/camera.hpp"
#include "luxel/scene.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace luxel::cli {

enum class ViewKind : std::uint8_t { perspective, orthographic, isometric };

/// Whatever is unset is left as the scene has it.
struct CameraOptions {
    /// A stored camera's index or name.
    std::optional<std::string> stored;
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> look_at;
    std::optional<glm::dvec3> up;
    std::optional<ViewKind> kind;
    std::optional<double> fov_degrees;
    /// In metres. It makes the camera orthographic.
    std::optional<double> view_height;
    std::optional<double> aperture_radius;
    std::optional<double> focus_distance;

    bool operator==(const CameraOptions&) const = default;
};

/// Throws an InputError for options that contradict each other in any scene.
void check_consistency(const CameraOptions& options);

/// For a picture `aspect` times as wide as high.
[[nodiscard]] Camera resolve_camera(const CameraOptions& options, const Scene& scene,
                                    double aspect);

/// Whether neither the options nor the scene say where the eye is, so that the camera frames the
/// scene.
[[nodiscard]] bool is_framed(const CameraOptions& options, const Scene& scene);

/// Looks the same way at the middle of `bounds`, and shows all of them: with `from_all_sides`, also
/// after any turn about the vertical through that point.
[[nodiscard]] Camera fitted_to(const Bounds& bounds, Camera camera, double aspect,
                               bool from_all_sides);

/// Counter-clockwise about +Y, seen from above.
[[nodiscard]] glm::dvec3 turned(const glm::dvec3& vector, double degrees);

} // namespace luxel::cli
