#include "gpu/glossy_scenes.hpp"
#include "gpu/proofs.hpp"
#include "luxel/image_metrics.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel::testing {
namespace {

TEST(SmoothBounces, AreTheOraclesToo) {
    Shot shot = glossy_shot(perspective({0.13, 1.5, 2.6}, {0.03, 0.4, 0.0}, 45.0),
                            [](WorldBuilder& world, const Finishes& finishes) {
                                world.box({{-9, 1, -2}, {9, 12, 0}}, finishes.glass)
                                    .box({{-8, -2, 4}, {6, 1, 12}}, finishes.water);
                            });
    shot.settings.mode = Mode::reference;
    shot.settings.denoiser = Denoiser::none;
    shot.settings.glass_shadows = GlassShadows::exact;
    shot.settings.width = 32;
    shot.settings.height = 24;
    shot.settings.bounces = 1;
    shot.settings.smooth_bounces = 3;
    // The oracle cannot find a hard sun behind glass.
    shot.settings.environment.sun.reset();
    expect_oracles_picture(shot);
}

/// A glowing wall in the dark, behind a pane of slightly rough glass.
Shot frosted_shot() {
    SceneBuilder builder;
    scene::Material frosted = glass(1.5F);
    frosted.roughness = 0.12F;
    WorldBuilder world;
    world.box({{-20, -20, -4}, {20, 20, -3}}, builder.add(frosted))
        .box({{-40, -40, -30}, {0, 40, -29}}, lamp);
    Shot shot = in_realtime({builder.grid(world).build(),
                             {.camera = perspective({0.0, 0.03, 1.0}, {0.0, 0.03, 0.0}, 40.0),
                              .environment = {.sky = uniform_sky(glm::vec3(0.0F))}}},
                            32, 16);
    shot.settings.materials = MaterialMode::full;
    shot.settings.split_light = false;
    shot.settings.glass_shadows = GlassShadows::exact;
    return shot;
}

TEST(SmoothBounces, PassThroughRoughGlassAndLeaveItAsSharpAsItIs) {
    Shot shot = frosted_shot();
    const Ensemble expected = over_seeds(0, [&](std::uint32_t seed) {
        RenderSettings settings = shot.settings;
        settings.seed = seed;
        settings.bounces = settings.smooth_bounces = 1;
        return reference_picture(Scene(shot.world), settings, 16);
    });
    shot.settings.bounces = 0;
    shot.settings.smooth_bounces = 2;
    EXPECT_GT(mean_value(expected.front()), 0.5);
    EXPECT_TRUE(same_expectation(frame_means(shot, Aov::noisy, 16), expected, 4));
}

TEST(Specular, AWireKeepsItsLight) {
    Shot shot = glossy_shot(perspective({0.03, 6.0, 9.0}, {0.03, 6.0, 0.0}, 45.0),
                            [](WorldBuilder& world, const Finishes& finishes) {
                                world.box({{0, 1, 0}, {1, 120, 1}}, finishes.brushed_metal);
                            });
    const Image reference = reference_picture(Scene(shot.world), shot.settings, 64);
    Renderer renderer = renderer_of(shot);
    renderer.render(64);
    const Image image = renderer.image();
    for (std::uint32_t x = 46; x < 51; ++x) {
        EXPECT_NEAR(image.at(x, 10, 0), reference.at(x, 10, 0), 0.02) << x;
    }
}

TEST(Specular, BothSignalsAddUpToTheReference) {
    Shot shot = showroom_shot();
    shot.settings.width = 48;
    shot.settings.height = 32;
    shot.settings.denoiser = Denoiser::none;
    // Smooth bounces may run out, and then count like any other.
    for (const auto& [bounces, smooth_bounces] : {std::pair(2U, 6U), std::pair(4U, 1U)}) {
        shot.settings.bounces = bounces;
        shot.settings.smooth_bounces = smooth_bounces;
        const Ensemble expected = over_seeds(0, [&](std::uint32_t seed) {
            RenderSettings settings = shot.settings;
            settings.seed = seed;
            return reference_picture(Scene(shot.world), settings, 32);
        });
        EXPECT_TRUE(same_expectation(frame_means(shot, Aov::noisy, 24), expected, 8));
    }
}

TEST(Specular, ReuseKeepsTheMeanBesideMirrorsAndGlass) {
    Shot shot = showroom_shot();
    shot.settings.width = 48;
    shot.settings.height = 32;
    const double plain = estimate(frame_means(shot, Aov::diffuse, 12), mean_value).mean;
    shot.settings.reuse = Reuse::all;
    EXPECT_NEAR(estimate(frame_means(shot, Aov::diffuse, 12), mean_value).mean / plain, 1.0, 0.01);
}

TEST(Specular, IsFilteredWithoutBiasAndDoesNotBoil) {
    Shot night = showroom_shot();
    night.settings.environment.sun.value().direction = {0.0, -1.0, 0.0};
    night.settings.environment.sky.color = glm::vec3(0.0F);
    for (const Shot& shot : {showroom_shot(), night}) {
        const Image reference = reference_picture(Scene(shot.world), shot.settings, 128);
        Renderer renderer = renderer_of(shot);
        // So few pixels show the lamp that one run's places in the pixel move its light by 4%.
        const Ensemble moving = over_seeds(0, [&](std::uint32_t seed) {
            RenderSettings settings = shot.settings;
            settings.seed = seed;
            renderer.set_settings(settings);
            walk_to(renderer, settings, 8, {0.01, 0.0, 0.0});
            return renderer.image();
        });
        EXPECT_NEAR(
            estimate(moving, [&](const Image& image) { return bias(image, reference); }).mean, 0.0,
            0.02);
        renderer.render(120);
        const Image still = renderer.image();
        EXPECT_NEAR(bias(still, reference), 0.0, 0.02);
        renderer.render(8);
        EXPECT_LT(boiling(renderer.image(), still), 0.01);
    }
}

TEST(Specular, CausticsAreSoftAndKeepTheirLight) {
    Shot shot = glossy_shot(perspective({0.03, 1.5, 1.5}, {0.0, 0.1, 0.4}, 40.0),
                            [](WorldBuilder& world, const Finishes& finishes) {
                                world.box({{-48, 1, -11}, {48, 48, -10}}, finishes.mirror);
                            });
    shot.settings.environment = {
        .sun =
            Sun{.direction = {0.0, 1.0, 1.0}, .irradiance = glm::vec3(3.0F), .radius_degrees = 0.3},
        .sky = uniform_sky(glm::vec3(0.0F))};
    shot.settings.bounces = 1;
    Renderer renderer = renderer_of(shot);
    renderer.render(32);
    const Image found = renderer.image();

    // The mirror gives the floor a second sun, of nine tenths of the first.
    Shot matte = pillar_shot();
    matte.world = shot.world;
    matte.settings.camera = shot.settings.camera;
    matte.settings.environment = shot.settings.environment;
    matte.settings.bounces = 1;
    Image expected = reference_picture(Scene(shot.world), matte.settings, 64);
    std::ranges::transform(expected.values, expected.values.begin(),
                           [](float value) { return 1.9F * value; });
    EXPECT_NEAR(bias(found, expected), 0.0, 0.02);
    EXPECT_LT(rel_mse(found, expected), 0.02);
}

struct Clarity {
    double contrast;
    double rel_mse;
};

/// At the end of a walk, which must not pass through the plane of what is seen.
Clarity clarity_in_motion(const Shot& shot, const Device& device = test_device()) {
    const Image reference = reference_picture(Scene(shot.world), shot.settings, 64);
    Renderer renderer = renderer_of(shot, device);
    walk_to(renderer, shot.settings, 24, {0.013, 0.002, 0.0});
    const Image image = renderer.image();
    const Clarity clarity{contrast_kept(image, reference), rel_mse(image, reference)};
    fmt::print("Contrast {:.2f}, relMSE {:.4f}\n", clarity.contrast, clarity.rel_mse);
    return clarity;
}

Shot pond_shot() {
    return glossy_shot(perspective({0.03, 1.9, 1.5}, {0.13, 0.6, 0.0}, 35.0),
                       [](WorldBuilder& world, const Finishes& finishes) {
                           world.box({{-30, 1, -30}, {30, 6, 30}}, finishes.water);
                       });
}

TEST(Specular, MirrorsPanesAndWaterStaySharpAndKeepTheirHistoryInMotion) {
    for (const Shot& shot :
         {wall_shot(&Finishes::mirror), wall_shot(&Finishes::glass), pond_shot()}) {
        const Clarity clarity = clarity_in_motion(shot);
        EXPECT_NEAR(clarity.contrast, 1.0, 0.15);
        EXPECT_LT(clarity.rel_mse, 0.02);

        Renderer renderer = renderer_of(shot);
        walk_to(renderer, shot.settings, 12, {0.013, 0.002, 0.0});
        const std::vector<float> ages = renderer.aov(Aov::age).values;
        EXPECT_GT(std::ranges::count(ages, 12.0F), std::ssize(ages) * 8 / 10);
    }
}

TEST(PlantedError, HistoryThatStaysOnAGlossySurfaceIsCaught) {
    const Shot shot = wall_shot(&Finishes::brushed_metal);
    const Clarity followed = clarity_in_motion(shot);
    EXPECT_NEAR(followed.contrast, 1.0, 0.25);
    EXPECT_GT(clarity_in_motion(shot, device_with("surface_motion", "temporal")).rel_mse,
              2.0 * followed.rel_mse);
}

TEST(Specular, SunAndSkyComeInThroughAWindow) {
    const auto brightness = [](bool has_pane, const glm::vec3& sky, float sun) {
        Shot shot = glossy_shot(perspective({0.03, 0.9, 0.8}, {0.0, 0.1, -0.2}, 50.0),
                                [&](WorldBuilder& world, const Finishes& finishes) {
                                    world.box({{-11, 1, -11}, {11, 12, 11}}, grey)
                                        .box({{-10, 1, -10}, {10, 11, 10}}, scene::air)
                                        .box({{-4, 11, -6}, {10, 12, 6}},
                                             has_pane ? finishes.glass : scene::air);
                                });
        shot.settings.environment.sky.color = sky;
        shot.settings.environment.sun.value().irradiance = glm::vec3(sun);
        Renderer renderer = renderer_of(shot);
        renderer.render(4);
        return mean_value(renderer.image());
    };
    // Two faces and their tint let about four fifths through.
    EXPECT_NEAR(brightness(true, glm::vec3(0.0F), 3.0F) / brightness(false, glm::vec3(0.0F), 3.0F),
                0.8, 0.1);
    EXPECT_NEAR(brightness(true, glm::vec3(1.0F), 0.0F) / brightness(false, glm::vec3(1.0F), 0.0F),
                0.8, 0.1);
}

TEST(Specular, TakesMemoryOnlyOnceAnEditBringsItIn) {
    const Shot glossy = wall_shot(&Finishes::mirror);
    Shot shot = pillar_shot();
    shot.settings = glossy.settings;
    Scene scene(shot.world);
    Renderer renderer = renderer_of(shot);
    renderer.render(8);
    const std::uint64_t before = test_device().memory().categories.at("frame").current;

    scene = scene.edited(Edit()
                             .define(green, {.metallic = 1.0F, .roughness = 0.0F})
                             .fill(0, {{-20, 1, -11}, {20, 20, -10}}, green));
    renderer.update({.scene = scene});
    renderer.render(8);
    EXPECT_GT(test_device().memory().categories.at("frame").current, before * 3 / 2);
    EXPECT_NEAR(bias(renderer.image(), reference_picture(scene, shot.settings, 32)), 0.0, 0.02);
}

} // namespace
} // namespace luxel::testing
