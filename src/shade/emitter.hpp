#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

namespace luxel::shade {

/// A light that has a place, in metres from the render origin.
struct Emitter {
    enum class Shape : std::uint8_t { triangle, parallelogram, point, spot };

    Shape shape = Shape::parallelogram;
    /// Of an area, the corner at which its edges start.
    glm::vec3 position{0.0F};
    /// An area's mean radiance in cd/m², which may be an estimate but is never zero if some of it
    /// emits. Otherwise the intensity in candela.
    glm::vec3 emission{0.0F};

    /// An area's front is towards cross(edge1, edge2).
    glm::vec3 edge1{0.0F};
    glm::vec3 edge2{0.0F};
    bool two_sided = false;
    /// By which a ray's hit finds the area. No two areas share one.
    std::uint64_t surface = 0;

    /// The way that a spot shines, of unit length.
    glm::vec3 direction{0.0F, -1.0F, 0.0F};
    /// It fades between these angles from its axis, in radians.
    float inner_angle = 0.0F;
    float outer_angle = 0.0F;
    /// Of a point or a spot; zero if it has no range.
    float inverse_range = 0.0F;

    [[nodiscard]] bool is_area() const {
        return shape == Shape::triangle || shape == Shape::parallelogram;
    }
};

struct DirectionalLight {
    /// The way that it shines, of unit length.
    glm::vec3 direction{0.0F, -1.0F, 0.0F};
    /// In lux.
    glm::vec3 irradiance{0.0F};
};

} // namespace luxel::shade
