#include "support/statistics.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>

namespace luxel::testing {
namespace {

constexpr std::uint32_t side = 16;

/// Noise of deviation 0.1 around `mean`.
Ensemble noisy(std::uint32_t first_seed, float mean) {
    return over_seeds(first_seed, [&](std::uint32_t seed) {
        std::mt19937 random(seed);
        std::normal_distribution<float> normal(mean, 0.1F);
        Image image(side, side, 1);
        std::ranges::generate(image.values, [&] { return normal(random); });
        return image;
    });
}

TEST(Statistics, StudentsTailMatchesItsClosedFormsAndTables) {
    EXPECT_NEAR(student_tail(1.0, 1.0), 0.5, 1e-9);
    EXPECT_NEAR(student_tail(-3.0, 2.0), 1.0 - (3.0 / std::sqrt(11.0)), 1e-6);
    EXPECT_NEAR(student_tail(0.0, 15.0), 1.0, 1e-6);
    EXPECT_NEAR(student_tail(2.131, 15.0), 0.05, 1e-4);
    EXPECT_NEAR(student_tail(3.646, 30.0), 0.001, 1e-6);
}

TEST(Statistics, EqualMeansRarelyRaiseAnAlarm) {
    int alarms = 0;
    for (std::uint32_t trial = 0; trial < 200; ++trial) {
        const std::uint32_t seed = 2 * seed_count * trial;
        alarms += same_expectation(noisy(seed, 1.0F), noisy(seed + seed_count, 1.0F), 8) ? 0 : 1;
    }
    // 1.3 are expected.
    EXPECT_LE(alarms, 5);
}

TEST(Statistics, ASmallBiasIsFound) {
    EXPECT_FALSE(same_expectation(noisy(0, 1.0F), noisy(100, 1.015F), 4));
}

TEST(Statistics, ALocalErrorThatKeepsTheMeanIsFound) {
    Ensemble moved = noisy(100, 1.0F);
    for (Image& image : moved) {
        image.at(2, 3) += 1.0F;
        image.at(12, 9) -= 1.0F;
    }
    EXPECT_TRUE(same_expectation(noisy(0, 1.0F), moved, side));
    EXPECT_FALSE(same_expectation(noisy(0, 1.0F), moved, 2));
}

TEST(Statistics, OneValueThatIsNotFiniteFails) {
    using Limits = std::numeric_limits<float>;
    for (const float value : {Limits::quiet_NaN(), Limits::infinity()}) {
        Ensemble images = noisy(100, 1.0F);
        images.back().at(1, 1) = value;
        EXPECT_FALSE(same_expectation(noisy(0, 1.0F), images, 4));
    }
}

TEST(Statistics, BlackMustBeExactlyBlack) {
    const Image black(side, side, 1);
    Ensemble images(seed_count, black);
    EXPECT_TRUE(converges_to(images, black, 4));
    images.back().at(1, 1) = 1e-20F;
    EXPECT_FALSE(converges_to(images, black, 4));
}

} // namespace
} // namespace luxel::testing
