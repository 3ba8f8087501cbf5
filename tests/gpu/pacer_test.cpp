#include "luxel/settings.hpp"
#include "render/pacer.hpp"

#include <gtest/gtest.h>

#include <algorithm>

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

TEST(Pacer, DoesNotTakeAStripOfSkyForThePicture) {
    // The first two of 16,384 by 8 pixels are sky, and the rest is fog.
    constexpr double strip = 16384 * 8;
    Pacer pacer(max_bounces, true);
    for (double done = 0.0; done < 20 * strip;) {
        const std::uint32_t paths = pacer.paths();
        const double foggy = std::clamp<double>(done + paths - (2 * strip), 0.0, paths);
        const double seconds = 1e-4 + (paths / 1e9) + (foggy / 1e6);
        EXPECT_LT(seconds, longest_submission_seconds) << done;
        pacer.observe(paths, seconds, paths / (8 * strip));
        done += paths;
    }
    EXPECT_GT(pacer.paths(), 20'000U);
}

TEST(Pacer, DoubtKeepsTheFirstLaunchOfADearerViewShort) {
    Pacer pacer(8, true);
    for (int round = 0; round < 6; ++round) {
        launch(pacer, 1e9);
    }
    Pacer trusting = pacer;
    EXPECT_GT(launch(trusting, 1e7), 1.0);
    pacer.doubt();
    EXPECT_LT(launch(pacer, 1e7), longest_submission_seconds);
}

TEST(Pacer, KeepsAGpuBusyWhenOnePathAloneIsSlow) {
    Pacer pacer(max_bounces, true);
    for (int round = 0; round < 50; ++round) {
        pacer.observe(pacer.paths(), 0.06);
    }
    EXPECT_GE(pacer.paths(), 4096U);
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
