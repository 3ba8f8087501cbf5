#include "gpu/harness.hpp"
#include "luxel/error.hpp"
#include "support/worlds.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::uint64_t budget = 8'000'000;

/// One device for all of these, so that its pipelines are compiled once.
class SmallBudget : public ::testing::Test {
protected:
    static void SetUpTestSuite() {
        DeviceOptions options = test_device_options();
        options.budget.bytes = budget;
        device = std::make_unique<Device>(options);
    }
    static void TearDownTestSuite() { device.reset(); }

    void TearDown() override {
        const MemoryUsage usage = device->memory();
        EXPECT_EQ(usage.budget, budget);
        EXPECT_LE(usage.total.peak, budget);
        // What is left is the device's own: shader parameters, the reserve for transfers and
        // binding tables.
        EXPECT_EQ(usage.total.current, usage.categories.at("staging").current);
        EXPECT_LT(usage.total.current, (256U + 128U) << 10U);
    }

    [[nodiscard]] RenderSettings sized(std::uint32_t width, std::uint32_t height) const {
        RenderSettings settings = shot.settings;
        settings.width = width;
        settings.height = height;
        return settings;
    }

    static inline std::unique_ptr<Device> device;
    Shot shot = courtyard_shot();
};

/// More surface than any tracer can hold in the budget: lone voxels, each in a tree of its own.
SharedSnapshot dust() {
    constexpr int count = 64;
    constexpr int spacing = 16;
    WorldBuilder world;
    for (int index = 0; index < count * count * count; ++index) {
        const glm::ivec3 cell =
            spacing * glm::ivec3(index % count, index / count % count, index / count / count);
        world.box({cell, cell + 1}, grey);
    }
    return world.build();
}

TEST_F(SmallBudget, ARefusalLeavesTheRendererAsItWas) {
    const Scene too_large(dust());
    for (const TracerSettings& tracer : every_tracer()) {
        SCOPED_TRACE(name_of(tracer));
        Renderer renderer(*device, tracer);
        renderer.set_scene(Scene(shot.world), shot.settings);
        renderer.render(4);
        const Image undisturbed = renderer.image();

        renderer.set_settings(shot.settings);
        renderer.render(2);
        const std::uint64_t held = device->memory().total.current;
        // Not even one row of tiles fits.
        RenderSettings too_wide = sized(max_image_side, 100);
        too_wide.split_light = true;
        EXPECT_THAT([&] { renderer.set_settings(too_wide); },
                    ThrowsMessage<BudgetError>(HasSubstr("25.17 MB is needed for the picture")));
        RenderSettings from_afar = too_wide;
        from_afar.camera.eye *= 1000.0;
        EXPECT_THROW(renderer.set_settings(from_afar), BudgetError);
        EXPECT_THROW(renderer.set_scene(Scene(shot.world), too_wide), BudgetError);
        EXPECT_THROW(renderer.set_scene(too_large, shot.settings), BudgetError);
        EXPECT_THROW(renderer.set_settings(sized(0, 1)), InputError);
        EXPECT_EQ(device->memory().total.current, held);

        renderer.render(2);
        EXPECT_EQ(renderer.stats().samples, 4U);
        EXPECT_TRUE(renderer.image().values == undisturbed.values);
    }
}

TEST_F(SmallBudget, PicturesThatWereReplacedDoNotCrowdOutTheNext) {
    Renderer renderer(*device, {.tracer = Tracer::compute});
    // The budget holds the old picture and the new one, and no third.
    renderer.set_scene(Scene(shot.world), sized(500, 500));
    for (int change = 0; change < 4; ++change) {
        EXPECT_NO_THROW(renderer.set_settings(sized(500, 500)));
    }
}

TEST_F(SmallBudget, GivesTheSameBitsAsALargeOne) {
    const auto picture_on = [&](const Device& chosen) {
        Renderer renderer(chosen, {.tracer = Tracer::compute});
        renderer.set_scene(Scene(shot.world), sized(800, 720));
        renderer.render(1);
        return renderer.image().values;
    };
    EXPECT_TRUE(picture_on(*device) == picture_on(test_device()));
}

} // namespace
} // namespace luxel::testing
