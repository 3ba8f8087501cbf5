#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace luxel::oracle {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Ray {
    glm::dvec3 origin{0.0};
    /// Of unit length.
    glm::dvec3 direction{0.0, 0.0, -1.0};

    [[nodiscard]] glm::dvec3 at(double distance) const { return origin + (distance * direction); }
};

/// The unit vector at right angles to the unit vector `axis`, `turns` of the way around it.
[[nodiscard]] inline glm::dvec3 across(const glm::dvec3& axis, double turns) {
    const glm::dvec3 other = std::abs(axis.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 first = glm::normalize(glm::cross(axis, other));
    const double angle = 2.0 * std::numbers::pi * turns;
    return (std::cos(angle) * first) + (std::sin(angle) * glm::cross(axis, first));
}

/// A stretch of a ray, both ends included.
struct Span {
    double begin = 0.0;
    double end = infinity;

    [[nodiscard]] bool empty() const { return begin > end; }
};

/// The stretch of `ray` inside the closed box from `low` to `high`.
[[nodiscard]] inline Span clip(const Ray& ray, const glm::dvec3& low, const glm::dvec3& high) {
    Span span;
    for (int axis = 0; axis < 3; ++axis) {
        const double to_low = low[axis] - ray.origin[axis];
        const double to_high = high[axis] - ray.origin[axis];
        const double speed = ray.direction[axis];
        if (speed != 0.0) {
            span.begin = std::max(span.begin, std::min(to_low / speed, to_high / speed));
            span.end = std::min(span.end, std::max(to_low / speed, to_high / speed));
        } else if (to_low > 0.0 || to_high < 0.0) {
            return {infinity, 0.0};
        }
    }
    return span;
}

} // namespace luxel::oracle
