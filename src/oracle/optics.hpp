#pragma once

#include "oracle/random.hpp"

namespace luxel::oracle {

/// The share of unpolarised light that a smooth boundary reflects, by Fresnel's equations. `eta` is
/// the index beyond it over the index before it.
[[nodiscard]] inline double reflectance(double cosine, double eta) {
    const double sine_beyond_squared = (1.0 - (cosine * cosine)) / (eta * eta);
    if (sine_beyond_squared >= 1.0) {
        return 1.0;
    }
    const double cosine_beyond = std::sqrt(1.0 - sine_beyond_squared);
    const double s = (cosine - (eta * cosine_beyond)) / (cosine + (eta * cosine_beyond));
    const double p = ((eta * cosine) - cosine_beyond) / ((eta * cosine) + cosine_beyond);
    return ((s * s) + (p * p)) / 2.0;
}

/// Per steradian, at this cosine between the directions of travel before and after.
[[nodiscard]] inline double henyey_greenstein(double cosine, double g) {
    return (1.0 - (g * g)) /
           (4.0 * std::numbers::pi * std::pow(1.0 + (g * g) - (2.0 * g * cosine), 1.5));
}

/// A cosine that follows `henyey_greenstein`.
[[nodiscard]] inline double henyey_greenstein_cosine(double g, Random& random) {
    const double even = (2.0 * uniform(random)) - 1.0;
    if (g == 0.0) {
        return even;
    }
    return (1.0 + (g * g) - std::pow((1.0 - (g * g)) / (1.0 + (g * even)), 2.0)) / (2.0 * g);
}

} // namespace luxel::oracle
