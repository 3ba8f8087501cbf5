#pragma once

#include <glm/common.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <limits>

namespace luxel::trace {

/// A default one is empty.
struct Box {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    void include(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    void include(const glm::vec3& point) { include({point, point}); }

    [[nodiscard]] glm::vec3 centre() const { return 0.5F * (min + max); }

    [[nodiscard]] float half_area() const {
        const glm::vec3 size = max - min;
        return (size.x * size.y) + (size.y * size.z) + (size.z * size.x);
    }

    /// A box around this one's image, with room for the rounding of rays taken the other way.
    [[nodiscard]] Box transformed(const glm::dmat4x3& transform) const {
        glm::dvec3 half{0.0};
        glm::dvec3 magnitude = glm::abs(transform[3]);
        for (int axis = 0; axis < 3; ++axis) {
            half += glm::abs(transform[axis]) * (0.5 * (double{max[axis]} - min[axis]));
            magnitude += glm::abs(transform[axis]) * double{glm::max(-min[axis], max[axis])};
        }
        const glm::dvec3 middle =
            transform * glm::dvec4(0.5 * (glm::dvec3(min) + glm::dvec3(max)), 1.0);
        half += 0x1p-20 * (magnitude.x + magnitude.y + magnitude.z);
        return {middle - half, middle + half};
    }
};

} // namespace luxel::trace
