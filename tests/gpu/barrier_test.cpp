#include "gpu/harness.hpp"
#include "gpu/probe.hpp"
#include "support/worlds.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using gpu::Access;
using gpu::Stage;
using gpu::Stages;
using gpu::UseHistory;
using ::testing::Contains;
using ::testing::IsEmpty;
using ::testing::StartsWith;

Stages full_barriers(const UseHistory& /*history*/, Stage /*stage*/, Access /*access*/) {
    return ~Stages{0};
}

template <Access Unguarded>
Stages missing_barriers(const UseHistory& history, Stage stage, Access access) {
    return access == Unguarded ? 0 : gpu::wait_for_hazards(history, stage, access);
}

/// What the layer says of filling a buffer, copying it and filling it again.
std::vector<std::string> messages_under(gpu::BarrierRule rule) {
    const ExpectedErrors errors;
    gpu::Device device(test_device_options());
    device.set_barrier_rule(rule);
    const gpu::Buffer source = device.create_buffer(256, {"a source"});
    const gpu::Buffer target = device.create_buffer(256, {"a target"});
    device.wait(device.submit([&](gpu::Commands& commands) {
        commands.clear(source);
        commands.copy(source, target, {.size = 256});
        commands.clear(source);
    }));
    return errors.messages();
}

TEST(Validation, TheLayerIsLive) {
    gpu::Device& device = probe_device();
    const gpu::Buffer small = device.create_buffer(256, {"a small buffer"});
    const gpu::Buffer large = device.create_buffer(512, {"a large buffer"});
    const auto overrun_and_abandon = [&](gpu::Commands& commands) {
        commands.copy(large, small, {.size = 512});
        throw std::runtime_error("must not reach the device");
    };
    const ExpectedErrors errors;
    EXPECT_THROW(device.submit(overrun_and_abandon), std::runtime_error);
    EXPECT_THAT(errors.messages(), Contains(StartsWith("VUID-vkCmdCopyBuffer")));
}

TEST(PlantedError, AMissingBarrierIsCaught) {
    EXPECT_THAT(messages_under(gpu::wait_for_hazards), IsEmpty());
    EXPECT_THAT(messages_under(missing_barriers<Access::read>),
                Contains(StartsWith("SYNC-HAZARD-READ-AFTER-WRITE")));
    EXPECT_THAT(messages_under(missing_barriers<Access::write>),
                Contains(StartsWith("SYNC-HAZARD-WRITE-AFTER-READ")));
}

TEST(Barriers, AUseWaitsForItsHazardsAndNothingElse) {
    UseHistory history;
    const auto use = [&](Stage stage, Access access) {
        const Stages awaited = gpu::wait_for_hazards(history, stage, access);
        history.record(stage, access);
        return awaited;
    };
    EXPECT_EQ(use(Stage::transfer, Access::write), 0U);
    EXPECT_EQ(use(Stage::compute, Access::read), bit_of(Stage::transfer));
    EXPECT_EQ(use(Stage::compute, Access::read), 0U);
    EXPECT_EQ(use(Stage::ray_tracing, Access::read), bit_of(Stage::transfer));
    EXPECT_EQ(use(Stage::compute, Access::write),
              bit_of(Stage::transfer) | bit_of(Stage::compute) | bit_of(Stage::ray_tracing));
    EXPECT_EQ(use(Stage::compute, Access::write), bit_of(Stage::compute));
    EXPECT_EQ(use(Stage::compute, Access::read), bit_of(Stage::compute));
}

// The layer cannot see what shaders reach by address, so this is the check on their declarations.
TEST(Barriers, FullBarriersEverywhereChangeNoBit) {
    Shot shot = courtyard_shot();
    shot.settings.width = 96;
    shot.settings.height = 64;
    for_each_tracer([&](Renderer& renderer) {
        const auto pictures_under = [&](gpu::BarrierRule rule) {
            probe_device().set_barrier_rule(rule);
            renderer.set_scene(Scene(shot.world), shot.settings);
            renderer.render(15);
            return std::tuple(renderer.image().values, renderer.aov(Aov::depth).values,
                              renderer.display_image({.exposure = -2.0F}).values);
        };
        const auto cautious = pictures_under(full_barriers);
        EXPECT_TRUE(pictures_under(gpu::wait_for_hazards) == cautious);
        EXPECT_GT(std::ranges::max(std::get<0>(cautious)), 0.0F);
    });
}

} // namespace
} // namespace luxel::testing
