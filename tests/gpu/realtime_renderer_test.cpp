#include "gpu/probe.hpp"
#include "gpu/realtime_scenes.hpp"
#include "luxel/error.hpp"
#include "luxel/image_metrics.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::ThrowsMessage;

TEST(RealtimeRenderer, TracesNothingBeforeThereIsAScene) {
    Renderer renderer(test_device());
    const auto lacks = [](const char* what) { return ThrowsMessage<InputError>(HasSubstr(what)); };
    EXPECT_THAT([&] { renderer.queue_frame(); }, lacks("no scene"));
    EXPECT_THAT([&] { renderer.update({.is_cut = true}); }, lacks("no scene"));
    const Shot shot = pillar_shot();
    renderer.set_scene(Scene(shot.world), shot.settings);
    EXPECT_THAT([&] { std::ignore = renderer.image(); }, lacks("no frame"));
    EXPECT_THAT([&] { renderer.finish_frame(); }, lacks("no frame"));
}

TEST(RealtimeRenderer, SwitchesProfilesOverTheSameSceneData) {
    const Shot shot = pillar_shot();
    Renderer renderer = renderer_of(shot);
    renderer.render(3);
    const Image first = renderer.image();
    const double build_seconds = renderer.stats().build_seconds;

    RenderSettings reference = with_profile(shot.settings, Mode::reference);
    reference.texture_filter = shot.settings.texture_filter;
    renderer.set_settings(reference);
    renderer.render(1);
    EXPECT_THROW(renderer.queue_frame(), InputError);
    EXPECT_THROW(std::ignore = renderer.aov(Aov::age), InputError);
    renderer.set_settings(shot.settings);
    renderer.render(3);
    EXPECT_EQ(renderer.image().values, first.values);
    EXPECT_EQ(renderer.stats().build_seconds, build_seconds) << "nothing was built again";
}

TEST(RealtimeRenderer, EachFrameShowsOneWholeVersion) {
    const Shot shot = pillar_shot();
    const Scene edited = Scene(shot.world).edited(Edit().erase(0, pillar));
    Renderer renderer = renderer_of(shot);
    renderer.queue_frame();
    renderer.update({.scene = edited});
    renderer.queue_frame();
    const FrameStats first = renderer.finish_frame();
    const FrameStats second = renderer.finish_frame();
    EXPECT_EQ(first.scene_version, 0U);
    EXPECT_EQ(second.scene_version, 1U);
    EXPECT_THAT(first.pass_seconds, ElementsAre(Key("anti-aliasing"), Key("filter"),
                                                Key("lighting"), Key("primary"), Key("temporal")));
    EXPECT_TRUE(second.pass_seconds.contains("change"));
}

/// The pictures of a walk with edits and a moving sun, with as many frames in flight as fit.
std::vector<float> eventful_walk(Renderer& renderer, bool waits) {
    const Shot shot = pillar_shot();
    Scene scene(shot.world);
    Environment environment = shot.settings.environment;
    renderer.set_scene(scene, shot.settings);
    for (int frame = 0; frame < 9; ++frame) {
        scene = scene.edited(Edit().fill(0, {{4 * frame, 1, 5}, {(4 * frame) + 3, 6, 9}}, blue));
        environment.sun.value().direction.z += 0.05;
        renderer.update({scene, shifted(shot.settings.camera, {0.02 * frame, 0, 0}), environment});
        renderer.queue_frame();
        if (waits) {
            std::ignore = renderer.image();
        }
    }
    return renderer.image().values;
}

TEST(RealtimeRenderer, FullBarriersAndWaitingChangeNoBit) {
    for_each_affordable_tracer([](Renderer& renderer) {
        probe_device().set_barrier_rule(
            [](const gpu::UseHistory&, gpu::Stage, gpu::Access) { return ~gpu::Stages{0}; });
        const std::vector<float> cautious = eventful_walk(renderer, true);
        probe_device().set_barrier_rule(gpu::wait_for_hazards);
        EXPECT_TRUE(eventful_walk(renderer, false) == cautious);
    });
}

TEST(RealtimeRenderer, AFrameThatMayBeLongIsSplitAndKeepsItsBits) {
    // No path meets a lone floor twice, so the limit on bounces changes only the first pace.
    Shot shot = pillar_shot();
    const Scene floor = Scene(shot.world).edited(Edit().erase(0, pillar));
    Environment dusk = shot.settings.environment;
    dusk.sky.color *= 0.5F;
    const auto frames_with = [&](std::uint32_t bounces) {
        shot.settings.bounces = bounces;
        Renderer renderer = renderer_of({floor.snapshot(), shot.settings});
        renderer.queue_frame();
        renderer.update({.environment = dusk});
        renderer.queue_frame();
        const double first_seconds = renderer.finish_frame().seconds;
        const bool is_split = renderer.stats().longest_submission_seconds < first_seconds;
        EXPECT_EQ(is_split, bounces == max_bounces);
        return std::pair(renderer.image().values, renderer.stats().rays);
    };
    EXPECT_TRUE(frames_with(max_bounces) == frames_with(2));
}

TEST(RealtimeRenderer, RefusesMorePixelsThanItsShadersCanIndex) {
    EXPECT_NO_THROW(validate(in_realtime(pillar_shot(), 8192, 8192).settings));
    EXPECT_THAT(
        [] { validate(in_realtime(pillar_shot(), max_image_side, max_image_side).settings); },
        ThrowsMessage<InputError>(HasSubstr("8192x8192")));
}

TEST(RealtimeRenderer, KeepsUnder89BytesAPixelBeyondTheGBuffer) {
    Shot shot = pillar_shot();
    shot.settings.split_light = false;
    shot.settings.width = 1920;
    shot.settings.height = 1080;
    const std::uint64_t before = test_device().memory().total.current;
    const Renderer renderer = renderer_of(shot);
    EXPECT_LT(test_device().memory().total.current - before, (18 + 89) * 1920 * 1080);
}

TEST(RealtimeRenderer, ABadCameraLeavesItAsItWas) {
    const Shot shot = pillar_shot();
    Renderer renderer = renderer_of(shot);
    renderer.render(2);
    const Image expected = renderer.image();

    renderer.set_settings(shot.settings);
    renderer.render(1);
    const Scene grown = Scene(shot.world).edited(Edit().set(0, {-200, 3, -200}, red));
    EXPECT_THROW(renderer.update({grown, shifted(shot.settings.camera, {1e9, 0, 0})}), InputError);
    EXPECT_EQ(renderer.shown_scene().version(), 0U);
    renderer.render(1);
    EXPECT_LT(rel_mse(renderer.image(), expected), 1e-4);
}

TEST(RealtimeRenderer, ARefusedEditIsLoggedAndAppearsOnceThereIsRoom) {
    constexpr std::uint64_t budget = 6'000'000;
    DeviceOptions options = test_device_options();
    options.budget.bytes = budget;
    const Device device(options);
    Shot shot = pillar_shot();
    shot.settings.anti_aliasing = false;
    Renderer renderer = renderer_of(shot, device);
    renderer.render(1);
    const auto shows_pillar = [&] {
        return std::ranges::count(renderer.surfaces(), red, &PixelSurface::material) > 0;
    };

    // Lone voxels far apart, each in a block of its own.
    Edit edit = Edit().erase(0, pillar);
    for (int index = 0; index < 27'000; ++index) {
        edit.set(0, 16 * glm::ivec3(index % 30, -1 - (index / 30 % 30), index / 900), grey);
    }
    gpu::Buffer ballast = device.handle()->create_buffer(
        budget - device.memory().total.current - 300'000, {"ballast"});
    const ExpectedErrors log(LogLevel::warning);
    renderer.update({Scene(shot.world).edited(edit), shifted(shot.settings.camera, {0.01, 0, 0})});
    renderer.render(1);
    renderer.render(1);
    EXPECT_TRUE(shows_pillar());
    EXPECT_EQ(renderer.shown_scene().version(), 0U);
    EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("version 1 of the scene waits for room")));

    ballast = {};
    renderer.queue_frame();
    EXPECT_EQ(renderer.finish_frame().scene_version, 1U);
    EXPECT_FALSE(shows_pillar());
    EXPECT_LE(device.memory().total.peak, budget);
}

} // namespace
} // namespace luxel::testing
