#pragma once

#include "core/vectors.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace luxel {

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

} // namespace luxel
