#pragma once

#include "gpu/probe.hpp"

#include <gtest/gtest.h>

namespace luxel::testing {

struct Tally {
    double expected = 0.0;
    double observed = 0.0;
};

/// Pearson's test on `samples` draws, some of which may be in no cell. Neighbouring cells are
/// pooled into about 128. `tests` such tests together raise a false alarm once in 1,000 times
/// (Šidák).
[[nodiscard]] ::testing::AssertionResult frequencies_match(std::span<const Tally> cells,
                                                           std::size_t samples, std::size_t tests);

/// That test, of sampled directions against the integral of the PDF that `evaluate` gives. Failed
/// and delta samples must make up what that integral lacks of one.
[[nodiscard]] ::testing::AssertionResult samples_follow_pdf(const Subject& subject,
                                                            std::size_t tests);

/// Samples are finite unit vectors whose PDF is the one that `evaluate` gives, and whose weight is
/// the value over it, to 1%. One in a thousand may differ: rounding moves some across an edge.
[[nodiscard]] ::testing::AssertionResult weights_are_value_over_pdf(const Subject& subject);

} // namespace luxel::testing
