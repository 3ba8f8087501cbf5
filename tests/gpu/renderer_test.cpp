#include "gpu/context.hpp"
#include "gpu/device.hpp"
#include "gpu/harness.hpp"
#include "luxel/error.hpp"
#include "support/worlds.hpp"

#include <gmock/gmock.h>

#include <cstdint>
#include <future>
#include <tuple>
#include <type_traits>
#include <vector>

namespace luxel::testing {
namespace {

TEST(Renderers, WorkAtOnceOnOneDevice) {
    const Shot shot = courtyard_shot();
    const auto pictures = [&](std::uint32_t first_seed) {
        Renderer renderer(test_device(), {.tracer = Tracer::compute});
        RenderSettings settings = shot.settings;
        std::vector<std::vector<float>> all;
        for (settings.seed = first_seed; settings.seed < first_seed + 4; ++settings.seed) {
            renderer.set_scene(Scene(shot.world), settings);
            settings.camera.eye *= 1.1;
            renderer.update({.camera = settings.camera});
            renderer.render(1);
            all.push_back(renderer.image().values);
        }
        return all;
    };
    const auto first_alone = pictures(0);
    const auto second_alone = pictures(4);
    ASSERT_FALSE(first_alone == second_alone);

    auto second = std::async(std::launch::async, pictures, 4);
    EXPECT_TRUE(pictures(0) == first_alone);
    EXPECT_TRUE(second.get() == second_alone);
}

/// The driver's functions as this device calls them, for a test to replace.
auto& driver_of(const Device& device) {
    const auto& functions = *device.handle()->context()->device.getDispatcher();
    return const_cast<std::remove_cvref_t<decltype(functions)>&>(functions);
}

TEST(Renderers, KeepTheirPictureWhenAPipelineFailsToCompile) {
    const Device device(test_device_options());
    const Shot shot = courtyard_shot();
    Renderer renderer(device, {.tracer = Tracer::compute});
    renderer.set_scene(Scene(shot.world), shot.settings);
    renderer.render(2);
    const Image undisturbed = renderer.image();
    renderer.set_settings(shot.settings);
    renderer.render(1);

    driver_of(device).vkCreateComputePipelines = [](auto...) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    };
    const Scene unlit(WorldBuilder().box({{0, 0, 0}, {1, 1, 1}}, grey).build());
    EXPECT_THROW(renderer.set_scene(unlit, shot.settings), BudgetError);
    EXPECT_THROW(renderer.set_settings(with_profile(shot.settings, Mode::realtime)), BudgetError);
    const ExpectedErrors warnings(LogLevel::warning);
    renderer.update({.scene = unlit});
    EXPECT_THAT(warnings.messages(), ::testing::Contains(::testing::HasSubstr("waits for room")));

    renderer.render(1);
    EXPECT_TRUE(renderer.image().values == undisturbed.values);
}

TEST(SpareMemory, GoesWhenTheDriverRefusesAnAllocation) {
    DeviceOptions options = test_device_options();
    options.validate = false;
    const Device device(options);
    static gpu::Device* owner = nullptr;
    static PFN_vkAllocateMemory allocate = nullptr;
    owner = device.handle().get();
    std::ignore = owner->create_buffer(100'000, {"a spare block"});
    ASSERT_GT(owner->spare_bytes(), 0U);

    allocate = driver_of(device).vkAllocateMemory;
    driver_of(device).vkAllocateMemory = [](auto... arguments) {
        return owner->spare_bytes() > 0 ? VK_ERROR_OUT_OF_DEVICE_MEMORY : allocate(arguments...);
    };
    EXPECT_NO_THROW(std::ignore = owner->create_buffer(200'000, {"another size"}));
}

} // namespace
} // namespace luxel::testing
