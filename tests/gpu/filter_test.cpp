#include "gpu/realtime_scenes.hpp"
#include "luxel/image_metrics.hpp"
#include "support/scene_builder.hpp"
#include "support/statistics.hpp"

#include <fmt/core.h>

namespace luxel::testing {
namespace {

Image after_frames(Renderer& renderer, RenderSettings settings, Denoiser denoiser,
                   std::uint32_t frames) {
    settings.denoiser = denoiser;
    renderer.set_settings(settings);
    renderer.render(frames);
    return renderer.image();
}

/// A room that a small skylight lights, in which about one path in a hundred finds anything.
Shot sparse_shot() {
    Shot shot = pillar_shot();
    shot.world = WorldBuilder()
                     .box({{-13, 0, -13}, {13, 20, 13}}, grey)
                     .box({{-12, 1, -12}, {12, 19, 12}}, scene::air)
                     .box({{-2, 19, -2}, {2, 20, 2}}, scene::air)
                     .build();
    shot.settings.environment.sun.value().direction = {0.0, -1.0, 0.0};
    shot.settings.camera = perspective({0.03, 0.9, 1.1}, {0.0, 0.2, -1.2}, 50.0);
    return shot;
}

/// Of filtered frames over the same frames unfiltered. One frame has too few lit paths to tell.
double filter_bias(const Device& device, std::uint32_t age) {
    Shot shot = sparse_shot();
    Renderer renderer = renderer_of(shot, device);
    double filtered = 0.0;
    double unfiltered = 0.0;
    for (; shot.settings.seed < seed_count; ++shot.settings.seed) {
        filtered += mean_value(after_frames(renderer, shot.settings, Denoiser::native, age));
        unfiltered += mean_value(after_frames(renderer, shot.settings, Denoiser::none, age));
    }
    fmt::print("The filter changes the light by {:+.2f}%\n",
               100.0 * ((filtered / unfiltered) - 1.0));
    return (filtered / unfiltered) - 1.0;
}

TEST(Filter, KeepsSparseLightFromTheFirstFrame) {
    for (const std::uint32_t age : {1U, 4U, 16U}) {
        EXPECT_NEAR(filter_bias(test_device(), age), 0.0, 0.02);
    }
}

TEST(PlantedError, AFilterThatRenormalisesIsCaught) {
    EXPECT_GT(std::abs(filter_bias(device_with("renormalises", "filter"), 1)), 0.02);
}

TEST(Filter, LowersTheErrorAtEveryAge) {
    const Shot shot = sparse_shot();
    const Image reference = reference_picture(Scene(shot.world), shot.settings, 1024);
    Renderer renderer = renderer_of(shot);
    for (const std::uint32_t age : {1U, 16U, 64U}) {
        const Image filtered = after_frames(renderer, shot.settings, Denoiser::native, age);
        const Image accumulated = after_frames(renderer, shot.settings, Denoiser::none, age);
        const double gain = rel_mse(accumulated, reference) / rel_mse(filtered, reference);
        fmt::print("Age {}: relMSE is {:.1f} times lower\n", age, gain);
        EXPECT_GT(gain, 4.0);
    }
}

/// The pillar's floor in squares of two colours.
Shot chequered_shot() {
    Shot shot = pillar_shot();
    WorldBuilder world;
    for (int square = 0; square < 64; ++square) {
        const glm::ivec3 corner(8 * (square % 8) - 32, 0, 8 * (square / 8) - 32);
        world.box({corner, corner + glm::ivec3(8, 1, 8)},
                  (square + square / 8) % 2 == 0 ? grey : blue);
    }
    shot.world = world.box(pillar, red).build();
    return shot;
}

TEST(Filter, EdgesAreAsSharpAndAsSmoothAsTheReferences) {
    Shot shot = chequered_shot();
    const Image reference = reference_picture(Scene(shot.world), shot.settings, 512);
    Renderer renderer = renderer_of(shot);
    renderer.render(64);
    const Image still = renderer.image();
    EXPECT_NEAR(contrast_kept(still, reference), 1.0, 0.03);

    walk_to(renderer, shot.settings, 33, {-0.017, 0.0, -0.009});
    const Image moving = renderer.image();
    EXPECT_NEAR(contrast_kept(moving, reference), 1.0, 0.1);
    EXPECT_NEAR(bias(moving, reference), 0.0, 0.01);

    shot.settings.anti_aliasing = false;
    const double jagged =
        rel_mse(after_frames(renderer, shot.settings, Denoiser::native, 64), reference);
    EXPECT_LT(rel_mse(still, reference), jagged / 20.0);
    EXPECT_LT(rel_mse(moving, reference), jagged / 2.0);
}

Update sun_towards(const Shot& shot, const glm::dvec3& direction) {
    Environment environment = shot.settings.environment;
    environment.sun.value().direction = direction;
    return {.environment = environment};
}

TEST(Ghosts, OfAMovedSunAreGoneInEightFrames) {
    const Shot shot = pillar_shot();
    EXPECT_LT(ghost(shot, sun_towards(shot, {-0.6, 0.5, 0.5})), 0.05);
    EXPECT_LT(ghost(shot, sun_towards(shot, {0.8, 0.9, 0.3})), 0.05);

    // Here the only sunlight in view comes from a patch on the floor, which few paths find.
    Shot indoors = sparse_shot();
    indoors.settings.environment.sun.value().direction = {0.0, 1.0, -0.45};
    indoors.settings.environment.sky.color = glm::vec3(0.02F);
    indoors.settings.camera = perspective({0.03, 0.9, 0.3}, {0.0, 0.9, -1.2}, 50.0);
    EXPECT_LT(ghost(indoors, sun_towards(indoors, {0.0, -1.0, 0.0})), 0.05);
}

TEST(Ghosts, OfAnEditedOrMovedObjectsShadowAreGoneInEightFrames) {
    const Shot shot = pillar_shot();
    EXPECT_LT(ghost(shot, {.scene = Scene(shot.world).edited(Edit().erase(0, pillar))}), 0.05);

    // Only the shadows of this roof are in view, and with no sun they are all in the history.
    Shot shaded = pillar_shot();
    shaded.settings.camera = perspective({0.33, 1.0, 2.0}, {0.03, 0.0, 1.0}, 45.0);
    shaded.settings.environment.sun.value().direction = {0.0, -1.0, 0.0};
    const Edit roof = Edit().fill(0, {{-10, 13, 0}, {10, 14, 20}}, red);
    EXPECT_LT(ghost(shaded, {.scene = Scene(shaded.world).edited(roof)}), 0.05);

    const Shot mesh = cube_shot();
    const Edit move = Edit().place(1, glm::dmat4x3(pose({0.5, 0.5, 0.2}, glm::dvec3(0.4))));
    EXPECT_LT(ghost(mesh, {.scene = Scene(mesh.world).edited(move)}), 0.05);
}

TEST(PlantedError, IgnoringChangesOfLightIsCaught) {
    const Shot shot = pillar_shot();
    EXPECT_GT(
        ghost(shot, sun_towards(shot, {-0.6, 0.5, 0.5}), device_with("ignores_change", "change")),
        0.05);
}

} // namespace
} // namespace luxel::testing
