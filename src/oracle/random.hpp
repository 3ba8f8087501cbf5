#pragma once

#include "oracle/ray.hpp"

#include <random>

namespace luxel::oracle {

using Random = std::mt19937_64;

[[nodiscard]] inline double uniform(Random& random) {
    return std::uniform_real_distribution<double>()(random);
}

/// A direction at this cosine to the unit vector `axis`, turned about it at random.
[[nodiscard]] inline glm::dvec3 direction_around(const glm::dvec3& axis, double cosine,
                                                 Random& random) {
    const double sine = std::sqrt(std::max(0.0, 1.0 - (cosine * cosine)));
    return (cosine * axis) + (sine * across(axis, uniform(random)));
}

} // namespace luxel::oracle
