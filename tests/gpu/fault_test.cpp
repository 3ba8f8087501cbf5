#include "gpu/device.hpp"
#include "gpu/faulty_driver.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const auto gives_advice = AllOf(HasSubstr("ran out of memory"), HasSubstr("close other programs"));

class Faults : public FaultyDriver {
protected:
    /// Heals the driver after the step in which `calls` has struck, and repeats that if it threw.
    static Job::Runner recovering(const faults::Countdown& calls, bool& has_struck) {
        return [&](const Job::Step& step) {
            bool is_refused = false;
            try {
                step();
            } catch (const BudgetError& refusal) {
                EXPECT_THAT(refusal.what(), gives_advice);
                is_refused = true;
            }
            if (calls.has_struck()) {
                has_struck = true;
                heal();
            }
            if (is_refused) {
                step();
            }
        };
    }

    /// Runs each job once for each call that `calls` counts, which then fails `strikes` times.
    static void fail_each_in_turn(faults::Countdown& calls, std::int64_t strikes) {
        const Device device(options());
        for (const Job& job : every_job(device)) {
            const std::vector<float> expected = job.run(device);
            device.handle()->wait_idle();
            const std::uint64_t idle_bytes = device.memory().total.current;
            std::int64_t passing = 0;
            for (bool has_struck = true; has_struck && !HasFailure(); ++passing) {
                SCOPED_TRACE(fmt::format("{}, after {} calls", job.name(), passing));
                has_struck = false;
                const ExpectedErrors log(LogLevel::warning);
                calls.arm(passing, strikes);
                const std::vector<float> fetched = job.run(device, recovering(calls, has_struck));
                heal();
                EXPECT_THAT(log.messages(), Each(gives_advice));
                // Rays that stand in for the rasteriser round differently.
                const bool has_other_hits = std::ranges::any_of(
                    log.messages(), [](auto& text) { return text.starts_with("rays stand in"); });
                EXPECT_TRUE(has_other_hits || fetched == expected);
                device.handle()->wait_idle();
                EXPECT_EQ(device.memory().total.current, idle_bytes);
            }
            fmt::print("{}: {} calls have failed in turn\n", job.name(), passing - 1);
            EXPECT_GT(passing, 20);
        }
    }
};

TEST_F(Faults, AfterAnyOneAllocationFailsAJobEndsWithTheSameBits) {
    fail_each_in_turn(driver.allocations, 1);
}

TEST_F(Faults, SoItDoesIfUndoingThatStepIsRefusedToo) {
    fail_each_in_turn(driver.allocations, faults::never);
}

TEST_F(Faults, SoItDoesIfAnyOtherObjectCannotBeMade) {
    if (!can_afford_everything()) {
        GTEST_SKIP() << "this takes a CPU driver minutes; set LUXEL_SLOW_TESTS";
    }
    fail_each_in_turn(driver.creations, 1);
}

TEST_F(Faults, OpeningADeviceAndItsPipelinesFailsCleanlyAtEachCall) {
    for (faults::Countdown* calls : {&driver.allocations, &driver.creations}) {
        for (std::int64_t passing = 0; passing == 0 || calls->has_struck(); ++passing) {
            calls->arm(passing);
            try {
                gpu::Device device(options());
                std::ignore = device.pipeline("append_digit");
                device.wait(device.submit([](gpu::Commands&) {}));
                EXPECT_GT(passing, 2);
            } catch (const DeviceError& error) {
                EXPECT_THAT(error.what(), HasSubstr("close other programs"));
            }
        }
        heal();
    }
}

TEST_F(Faults, ALostDeviceIsOneErrorAndNeverAPicture) {
    // Each loss costs a new device, whose pipelines a CPU driver takes a second to load.
    const std::int64_t stride = can_afford_everything() ? 1 : 5;
    for (const Job& job : {Job{}, Job{.mode = Mode::realtime}}) {
        for (std::int64_t passing = 0; passing == 0 || driver.submissions.has_struck();
             passing += stride) {
            SCOPED_TRACE(fmt::format("{}, after {} submissions", job.name(), passing));
            heal();
            const Device device(options());
            driver.loss = static_cast<faults::Loss>(passing % 3);
            driver.submissions.arm(passing);
            try {
                std::ignore = job.run(device);
                EXPECT_FALSE(driver.submissions.has_struck());
            } catch (const DeviceLostError& error) {
                EXPECT_THAT(error.what(), HasSubstr("the device was lost"));
                EXPECT_THROW(std::ignore = job.run(device), DeviceLostError);
            }
        }
    }
}

TEST_F(Faults, WorkThatWasSilentlyDroppedReplacesNoCheckpoint) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "samples";
    Renderer renderer{Device(options())};
    renderer.set_scene(job_scene(), job_settings(Mode::reference));
    renderer.render(2);
    renderer.save_checkpoint(file);
    const std::string sound = contents_of(file);

    driver.loss = faults::Loss::silent;
    driver.submissions.arm(0);
    EXPECT_THROW(renderer.save_checkpoint(file), DeviceLostError);
    EXPECT_EQ(contents_of(file), sound);
}

TEST_F(Faults, AStillGoesOnAndIsSavedWhenTheDriversBudgetIsGone) {
    const ScratchFolder folder;
    RenderSettings settings = job_settings(Mode::reference);
    // More than the reserve for transfers holds at once.
    settings.width = settings.height = 96;
    Renderer renderer{Device(options())};
    renderer.set_scene(job_scene(), settings);
    renderer.render(17);
    const Image expected = renderer.aov(Aov::noisy);

    renderer.set_settings(settings);
    renderer.render(1);
    driver.budget = 1;
    EXPECT_THAT([&] { renderer.set_settings(settings); },
                ThrowsMessage<BudgetError>(HasSubstr("close other programs")));
    renderer.render(16);
    renderer.save_checkpoint(folder.path() / "samples");
    EXPECT_TRUE(renderer.aov(Aov::noisy).values == expected.values);

    heal();
    renderer.set_settings(settings);
    renderer.resume(folder.path() / "samples");
    EXPECT_TRUE(renderer.aov(Aov::noisy).values == expected.values);
}

TEST_F(Faults, RealtimeKeepsItsSceneWhileTheDriversBudgetIsGone) {
    const RenderSettings settings = job_settings(Mode::realtime);
    const Scene edited = job_scene().edited(Edit().fill(0, {{0, 0, 0}, {200, 9, 200}}, 1));
    const Device device(options());
    Renderer renderer(device);
    renderer.set_scene(job_scene(), settings);
    renderer.render(1);

    const ExpectedErrors log(LogLevel::warning);
    const std::uint64_t held = device.memory().total.current;
    driver.budget = 1;
    Camera camera = settings.camera;
    for (int frame = 0; frame < 5; ++frame) {
        camera.eye.x += 0.01;
        renderer.update({.scene = edited, .camera = camera});
        renderer.render(1);
    }
    EXPECT_THAT(renderer.image().values, ::testing::Contains(::testing::Gt(0.0F)));
    EXPECT_EQ(renderer.shown_scene().version(), job_scene().version());
    EXPECT_EQ(device.memory().total.current, held);
    EXPECT_THAT(log.messages(), ::testing::ElementsAre(HasSubstr("waits for room")));

    heal();
    renderer.render(1);
    EXPECT_EQ(renderer.shown_scene().version(), edited.version());
}

} // namespace
} // namespace luxel::testing
