#pragma once

#include "luxel/image.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace luxel::testing {

inline constexpr std::uint32_t seed_count = 16;

/// Renders of one picture from at least `seed_count` independent seeds.
using Ensemble = std::vector<Image>;

/// Calls `render` with `seed_count` seeds from `first_seed` on.
[[nodiscard]] Ensemble over_seeds(std::uint32_t first_seed,
                                  const std::function<Image(std::uint32_t)>& render);

/// The mean of independent values, and how well they pin it down.
struct Estimate {
    double mean = 0.0;
    double standard_error = 0.0;
    double degrees_of_freedom = 0.0;
};

[[nodiscard]] Estimate estimate(std::span<const double> values);
/// Of `statistic`, taken of each image.
[[nodiscard]] Estimate estimate(const Ensemble& images,
                                const std::function<double(const Image&)>& statistic);

/// Of `first` minus `second`, after Welch. Rounding to float is the same for every seed, so no
/// variance shows it: the error is at least 2^-17 of the larger mean.
[[nodiscard]] Estimate difference(const Estimate& first, const Estimate& second);

/// The chance that Student's t lies further than `t` from zero.
[[nodiscard]] double student_tail(double t, double degrees_of_freedom);

/// Over all pixels and channels.
[[nodiscard]] double mean_value(const Image& image);
[[nodiscard]] double mean_squared_error(const Image& image, const Image& reference);

/// The images' means lie within 3σ of each other, and no channel of any square tile differs by a
/// t-test. The tiles together raise a false alarm once in 1,000 times (Šidák).
[[nodiscard]] ::testing::AssertionResult
same_expectation(const Ensemble& first, const Ensemble& second, std::uint32_t tile_side);

/// The same against an exact answer. Where that is zero, every image must be exactly zero.
[[nodiscard]] ::testing::AssertionResult converges_to(const Ensemble& images, const Image& exact,
                                                      std::uint32_t tile_side);

} // namespace luxel::testing
