#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <numbers>

namespace luxel {

/// A light with no size, in world space.
struct PunctualLight {
    enum class Kind : std::uint8_t { point, spot, directional };

    Kind kind = Kind::point;
    glm::dvec3 position{0.0};
    /// The way that it shines, of unit length.
    glm::dvec3 direction{0.0, -1.0, 0.0};
    /// In candela; for a directional light, in lux.
    glm::vec3 intensity{1.0F};
    /// A spot fades between these angles from its axis, in radians.
    double inner_angle = 0.0;
    double outer_angle = std::numbers::pi / 4.0;
    /// A point or a spot fades to nothing at this distance, in metres, as in glTF. Zero sets no
    /// limit.
    double range = 0.0;

    bool operator==(const PunctualLight&) const = default;
};

} // namespace luxel
