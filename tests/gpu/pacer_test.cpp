#include "luxel/settings.hpp"
#include "render/pacer.hpp"

#include <gtest/gtest.h>

namespace luxel::testing {
namespace {

using render::Pacer;

constexpr double longest_submission_seconds = 0.1;

/// Times one launch on a device of this speed, and tells the pacer.
double launch(Pacer& pacer, double paths_per_second) {
    constexpr double overhead_seconds = 1e-4;
    const double seconds = overhead_seconds + (pacer.paths() / paths_per_second);
    pacer.observe(pacer.paths(), seconds);
    return seconds;
}

TEST(Pacer, SoonFillsADeviceOfAnySpeedAndNeverOverrunsIt) {
    for (const double speed : {2e5, 1e7, 1e9}) {
        Pacer pacer(8);
        double seconds = 0.0;
        for (int round = 0; round < 6; ++round) {
            seconds = launch(pacer, speed);
            EXPECT_LT(seconds, longest_submission_seconds) << speed;
        }
        EXPECT_GT(seconds, 0.1 * longest_submission_seconds) << speed;
    }
}

TEST(Pacer, BacksOffAfterOneSlowLaunch) {
    Pacer pacer(8);
    for (int round = 0; round < 6; ++round) {
        launch(pacer, 1e8);
    }
    EXPECT_GT(launch(pacer, 1e6), longest_submission_seconds);
    EXPECT_LT(launch(pacer, 1e6), longest_submission_seconds);
}

TEST(Pacer, ASmallLaunchThatIsAllOverheadLowersNothing) {
    Pacer pacer(8);
    const std::uint32_t before = pacer.paths();
    pacer.observe(1, 0.01);
    EXPECT_EQ(pacer.paths(), before);
}

TEST(Pacer, SurvivesExtremeTimes) {
    Pacer pacer(max_bounces);
    const std::uint32_t first = pacer.paths();
    EXPECT_GT(first, 0U);
    pacer.observe(first, 0.0);
    EXPECT_LE(pacer.paths(), 16 * first) << "a timestamp of zero is not believed";
    pacer.observe(first, 1e9);
    EXPECT_GT(pacer.paths(), 0U);
}

} // namespace
} // namespace luxel::testing
