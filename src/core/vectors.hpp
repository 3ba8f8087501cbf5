#pragma once

#include <glm/glm.hpp>

#include <cmath>

namespace luxel {

template <glm::length_t Length, typename T>
[[nodiscard]] bool is_finite(const glm::vec<Length, T>& vector) {
    return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

/// Zero for a vector without a direction.
[[nodiscard]] inline glm::dvec3 unit_or_zero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return std::isnormal(length) ? vector / length : glm::dvec3(0.0);
}

} // namespace luxel
