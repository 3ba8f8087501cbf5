#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <string>

namespace luxel {

enum class Projection : std::uint8_t { perspective, orthographic };

/// A view in world space: right-handed, Y up, metres. Pixels are square.
struct Camera {
    std::string name;
    glm::dvec3 eye{0.0, 0.0, 1.0};
    glm::dvec3 look_at{0.0};
    /// Where the view runs along `up`, the top of the picture is towards -Z.
    glm::dvec3 up{0.0, 1.0, 0.0};
    Projection projection = Projection::perspective;
    /// Vertical field of view of a perspective camera.
    double fov_degrees = 35.0;
    /// Height in metres that an orthographic camera sees. Its rays start in the eye's plane.
    double orthographic_height = 1.0;
    /// Of a thin lens, in metres. At 0 everything is sharp.
    double aperture_radius = 0.0;
    /// Metres along the view axis to what is sharp; 0 means as far as `look_at`.
    double focus_distance = 0.0;

    bool operator==(const Camera&) const = default;
};

} // namespace luxel
