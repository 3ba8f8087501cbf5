#include "gpu/realtime_scenes.hpp"
#include "luxel/image_metrics.hpp"
#include "support/scene_builder.hpp"
#include "support/statistics.hpp"

#include <fmt/core.h>

#include <array>
#include <memory>

namespace luxel::testing {
namespace {

constexpr CellBox corner_lamp{{-12, 2, -10}, {-11, 5, -7}};

/// A room with a skylight, a shelf and a pillar. Its lamps lie close to walls, where the Jacobian
/// is far from one.
WorldBuilder furnished_room() {
    WorldBuilder world;
    world.box({{-13, 0, -13}, {13, 20, 13}}, grey)
        .box({{-12, 1, -12}, {12, 19, 12}}, scene::air)
        .box({{2, 19, -8}, {7, 20, -3}}, scene::air)
        .box({{-12, 9, -12}, {-2, 10, -7}}, green)
        .box({{-1, 1, -7}, {1, 12, -5}}, red);
    return world;
}

/// The hard sun starts below the horizon.
Shot room_shot(SharedSnapshot world) {
    const Sun sun{.direction = {0.0, -1.0, 0.0}, .irradiance = glm::vec3(30.0F)};
    Shot shot = in_realtime({std::move(world),
                             {.camera = perspective({0.03, 0.9, 1.1}, {0.0, 0.5, -1.2}, 50.0),
                              .environment = {.sun = sun, .sky = uniform_sky(glm::vec3(0.0F))}}},
                            64, 48);
    shot.settings.materials = MaterialMode::full;
    shot.settings.split_light = false;
    shot.settings.denoiser = Denoiser::none;
    shot.settings.reuse = Reuse::all;
    return shot;
}

Shot lamplit_shot() {
    return room_shot(furnished_room()
                         .box(corner_lamp, lamp)
                         .box({{-8, 10, -12}, {-6, 11, -11}}, white_lamp)
                         .box({{8, 1, -11}, {10, 2, -9}}, lamp)
                         .build());
}

/// Its only lamp is sealed in a wall, so all light but a patch of sunshine is indirect.
Shot sunlit_shot() {
    Shot shot = room_shot(furnished_room().box({{0, 30, 0}, {1, 31, 1}}, lamp).build());
    shot.settings.environment.sun.value().direction = {0.1, 1.0, 0.25};
    return shot;
}

/// Emissive triangles, a point, a spot, a directional light and a sky image.
Shot mesh_shot() {
    SceneBuilder builder;
    builder
        .mesh({level_square(0.0F, 1.3F, grey),
               quad({0, 0.8F, -1.2F}, {1.3F, 0, 0}, {0, 0.8F, 0}, green),
               quad({-0.8F, 0.3F, -0.8F}, {0, 0, -0.15F}, {0, 0.15F, 0}, lamp),
               quad({0.2F, 0.3F, -0.5F}, {0.2F, 0, 0}, {0, 0.3F, 0}, red)})
        .light({.kind = PunctualLight::Kind::point,
                .position = {0.7, 0.3, -0.9},
                .intensity = glm::vec3(0.1F),
                .range = 0.7})
        .light({.kind = PunctualLight::Kind::spot,
                .position = {-0.2, 1.0, -0.3},
                .direction = glm::normalize(glm::dvec3(0.0, -1.0, -0.5)),
                .intensity = glm::vec3(1.0F),
                .inner_angle = 0.1,
                .outer_angle = 0.5,
                .range = 1.4})
        .light({.kind = PunctualLight::Kind::directional,
                .direction = glm::normalize(glm::dvec3(-1.0, -1.0, -0.3)),
                .intensity = glm::vec3(0.3F)});
    Shot shot = room_shot(builder.build());
    Image sky(8, 4, 3);
    sky.values.assign(sky.values.size(), 0.02F);
    sky.at(1, 1, 2) = 2.0F;
    shot.settings.environment.sky = {.model = SkyModel::image,
                                     .image = std::make_shared<Image>(sky)};
    return shot;
}

/// The scattered light, over independent runs: within 1% in the mean, and the same in every tile.
::testing::AssertionResult matches_the_reference(const Shot& shot,
                                                 const Device& device = test_device()) {
    const Ensemble expected = over_seeds(0, [&](std::uint32_t seed) {
        RenderSettings settings = shot.settings;
        settings.seed = seed;
        const Image whole = reference_picture(Scene(shot.world), settings, 32);
        settings.bounces = 0;
        return difference(whole, reference_picture(Scene(shot.world), settings, 32));
    });
    const Ensemble found = frame_means(shot, Aov::diffuse, 32, device);
    const double error =
        (estimate(found, mean_value).mean / estimate(expected, mean_value).mean) - 1.0;
    fmt::print("Reuse changes the light by {:+.2f}%\n", 100.0 * error);
    if (std::abs(error) > 0.01) {
        return ::testing::AssertionFailure() << "the mean is off by " << error;
    }
    return same_expectation(found, expected, 4);
}

TEST(Reuse, OfLamplightMatchesTheReference) {
    EXPECT_TRUE(matches_the_reference(lamplit_shot()));
}

TEST(Reuse, OfIndirectLightMatchesTheReference) {
    EXPECT_TRUE(matches_the_reference(sunlit_shot()));
}

TEST(Reuse, OfEveryOtherKindOfLightMatchesTheReference) {
    EXPECT_TRUE(matches_the_reference(mesh_shot()));
}

TEST(PlantedError, AMissingJacobianIsCaught) {
    const Device device = device_with("missing_jacobian", "reuse_compute");
    EXPECT_FALSE(matches_the_reference(lamplit_shot(), device));
    EXPECT_FALSE(matches_the_reference(sunlit_shot(), device));
}

TEST(PlantedError, ReuseWithoutVisibilityIsCaught) {
    EXPECT_FALSE(
        matches_the_reference(lamplit_shot(), device_with("missing_visibility", "reuse_compute")));
}

/// Of one frame's light, at the end of a walk.
double unfiltered_noise(const Shot& shot, Reuse reuse, const Image& reference) {
    RenderSettings settings = shot.settings;
    settings.reuse = reuse;
    settings.anti_aliasing = false;
    Renderer renderer = renderer_of({shot.world, settings});
    std::array<Image, 2> frames;
    for (Image& frame : frames) {
        ++settings.seed;
        renderer.set_settings(settings);
        walk_to(renderer, settings, 24, {0.01, 0.0, -0.002});
        frame = renderer.aov(Aov::noisy);
    }
    return noise_rel_mse(frames[0], frames[1], reference);
}

TEST(Reuse, LowersTheNoiseOfAMovingCamera) {
    for (const Shot& shot : {lamplit_shot(), sunlit_shot()}) {
        const Image reference = reference_picture(Scene(shot.world), shot.settings, 256);
        const double gain = unfiltered_noise(shot, Reuse::none, reference) /
                            unfiltered_noise(shot, Reuse::all, reference);
        fmt::print("Reuse makes relMSE {:.1f} times lower\n", gain);
        EXPECT_GT(gain, 3.0);
    }
}

TEST(Ghosts, OfALampAreGoneInEightFrames) {
    Shot shot = lamplit_shot();
    shot.settings.denoiser = Denoiser::native;
    const Scene lit(shot.world);
    for (const Reuse reuse : {Reuse::none, Reuse::all}) {
        shot.settings.reuse = reuse;
        EXPECT_LT(ghost(shot, {.scene = lit.edited(Edit().erase(0, corner_lamp))}), 0.05);
        EXPECT_LT(
            ghost(shot, {.scene = lit.edited(Edit().fill(0, {{4, 6, -9}, {7, 8, -6}}, lamp))}),
            0.05);
    }
}

TEST(Ghosts, OfALampsColourAreGoneInEightFrames) {
    // By day, what it lights hardly changes.
    Shot shot = sunlit_shot();
    shot.world = WorldBuilder()
                     .box({{-32, 0, -32}, {32, 1, 32}}, grey)
                     .box({{-2, 9, -9}, {2, 12, -8}}, lamp)
                     .build();
    shot.settings.denoiser = Denoiser::native;
    shot.settings.reuse = Reuse::none;
    const Edit recolour = Edit().define(
        lamp, {.base_color = material_of(lamp).base_color, .emission = {1.0F, 2.0F, 3.0F}});
    EXPECT_LT(ghost(shot, {.scene = Scene(shot.world).edited(recolour)}), 0.05);
}

TEST(Reuse, KeepsItsHistoryThroughAnEditThatChangesNoLight) {
    const Shot shot = lamplit_shot();
    Renderer renderer = renderer_of(shot);
    renderer.render(16);
    const Image undisturbed = renderer.aov(Aov::noisy);

    renderer.set_settings(shot.settings);
    renderer.render(15);
    renderer.update({.scene = Scene(shot.world).edited(Edit().set(0, {-13, 0, 12}, blue))});
    renderer.render(1);
    EXPECT_EQ(renderer.aov(Aov::noisy).values, undisturbed.values);
}

TEST(Reuse, TakesMemoryOnlyWhenItIsOn) {
    const auto bytes_a_pixel = [](Reuse reuse) {
        Shot shot = lamplit_shot();
        shot.settings.reuse = reuse;
        shot.settings.width = shot.settings.height = 1024;
        const std::uint64_t before = test_device().memory().total.current;
        const Renderer renderer = renderer_of(shot);
        return (test_device().memory().total.current - before) >> 20U;
    };
    const std::uint64_t without = bytes_a_pixel(Reuse::none);
    EXPECT_LT(without, 18 + 89 + 8) << "the G-buffer, the usual buffers, and emission";
    EXPECT_GE(bytes_a_pixel(Reuse::all), without + 160);
}

} // namespace
} // namespace luxel::testing
