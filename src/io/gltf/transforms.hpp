#pragma once

#include "core/vectors.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace luxel::io::gltf {

/// From the file's order, x, y, z, w. Zero becomes no rotation.
[[nodiscard]] inline glm::dquat quaternion(const glm::dvec4& xyzw) {
    return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

/// Scales, then rotates, then translates.
struct Trs {
    glm::dvec3 translation{0.0};
    glm::dvec4 rotation{0.0, 0.0, 0.0, 1.0};
    glm::dvec3 scale{1.0};

    [[nodiscard]] glm::dmat4 matrix() const {
        return glm::scale(glm::translate(glm::dmat4(1.0), translation) *
                              glm::mat4_cast(quaternion(rotation)),
                          scale);
    }
};

/// Whether it can be inverted, in the single precision that a device has too.
[[nodiscard]] inline bool is_invertible(const glm::dmat4& transform) {
    constexpr double least_scale = 1e-12;
    constexpr double least_volume = 1e-9;
    glm::dmat3 axes(transform);
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::length(axes[axis]) < least_scale) {
            return false;
        }
        axes[axis] = glm::normalize(axes[axis]);
    }
    return std::abs(glm::determinant(axes)) > least_volume;
}

[[nodiscard]] inline bool fits_floats(const glm::dmat4& transform) {
    const glm::mat4 narrow(transform);
    return is_finite(narrow[0]) && is_finite(narrow[1]) && is_finite(narrow[2]) &&
           is_finite(narrow[3]);
}

} // namespace luxel::io::gltf
