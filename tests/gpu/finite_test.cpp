// No NaN or infinity reaches an image or a history, and nothing that guards against one takes
// light.

#include "gpu/hostile_scene.hpp"
#include "gpu/realtime_scenes.hpp"
#include "luxel/error.hpp"
#include "luxel/image_metrics.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <vector>

namespace luxel::testing {
namespace {

// About 1e-6 and 1e12. Powers of two change no path.
constexpr float dim = 0x1p-20F;
constexpr float bright = 0x1p40F;

bool is_finite(const Image& image) {
    return std::ranges::all_of(image.values, [](float value) { return std::isfinite(value); });
}

/// A history that is not finite would show in the picture, which is made from it.
void expect_all_finite(Renderer& renderer, Mode mode) {
    const Image image = renderer.image();
    EXPECT_TRUE(is_finite(image));
    EXPECT_GE(std::ranges::min(image.values), 0.0F);
    for (int index = 0; index <= static_cast<int>(Aov::packed_normal); ++index) {
        if (const auto which = static_cast<Aov>(index); is_in_profile(which, mode)) {
            EXPECT_TRUE(is_finite(renderer.aov(which))) << "AOV " << index;
        }
    }
}

/// A frame's samples pass a guard that drops any that is not finite, and its light AOVs do not.
void expect_no_sample_dropped(Renderer& renderer) {
    std::vector<float> surplus = renderer.aov(Aov::noisy).values;
    for (const Aov which : {Aov::sun, Aov::sky, Aov::indirect}) {
        std::ranges::transform(surplus, renderer.aov(which).values, surplus.begin(),
                               [](float rest, float part) { return rest - (0.99F * part); });
    }
    EXPECT_GE(std::ranges::min(surplus), 0.0F);
}

/// For each camera, the picture's mean over the gain.
std::vector<double> means_of(Renderer& renderer, Mode mode, Reuse reuse, float gain) {
    Shot shot = hostile_shot(mode, gain);
    shot.settings.reuse = reuse;
    const Scene scene(shot.world);
    std::vector<double> means;
    for (const Camera& camera : hostile_cameras()) {
        SCOPED_TRACE(fmt::format("gain {}, camera {}", gain, means.size()));
        shot.settings.camera = camera;
        renderer.set_scene(scene, shot.settings);
        renderer.render(1);
        if (mode == Mode::realtime && reuse == Reuse::none) {
            expect_no_sample_dropped(renderer);
        }
        renderer.render(can_afford_everything() ? 255 : 7);
        expect_all_finite(renderer, mode);
        means.push_back(mean_value(renderer.image()) / gain);
        if (mode == Mode::reference) {
            const double noisy = mean_value(renderer.aov(Aov::noisy)) / gain;
            EXPECT_NEAR(means.back(), noisy, 1e-3 * noisy) << "the denoiser keeps the light";
        } else {
            // With no cut, so that each view is reprojected into a very different one.
            for (const Camera& other : {hostile_cameras().at(2), camera}) {
                renderer.update({.camera = other});
                renderer.render(1);
                expect_all_finite(renderer, mode);
            }
        }
    }
    return means;
}

void expect_finite_and_linear(Mode mode, Reuse reuse) {
    for_each_affordable_tracer([&](Renderer& renderer) {
        const std::vector<double> plain = means_of(renderer, mode, reuse, 1.0F);
        EXPECT_GT(plain.front(), 0.1);
        EXPECT_GT(plain.back(), 1000.0) << "the sun shows in the mirror";
        for (const float gain : {dim, bright}) {
            const std::vector<double> scaled = means_of(renderer, mode, reuse, gain);
            for (std::size_t view = 0; view < plain.size(); ++view) {
                EXPECT_NEAR(scaled[view], plain[view], 0.01 * plain[view])
                    << "gain " << gain << ", camera " << view;
            }
        }
    });
}

TEST(HostileScene, IsFiniteAndLinearInItsLightInTheReference) {
    expect_finite_and_linear(Mode::reference, Reuse::none);
}

TEST(HostileScene, IsFiniteAndLinearInItsLightInRealtime) {
    expect_finite_and_linear(Mode::realtime, Reuse::none);
    if (can_afford_everything()) {
        expect_finite_and_linear(Mode::realtime, Reuse::all);
    }
}

TEST(HostileScene, AVastEmitterPutsOutNoOtherLight) {
    const auto lamplight_above = [](float half_side) {
        // It faces away.
        SceneBuilder builder;
        builder.mesh({quad({0, -1e6F, 0}, {half_side, 0, 0}, {0, 0, half_side},
                           builder.add({.emission = glm::vec3(1e15F)}))});
        Shot shot = hostile_shot(Mode::reference, 1.0F, builder);
        shot.settings.bounces = 1;
        Renderer renderer = renderer_of(shot);
        renderer.render(4);
        return mean_value(renderer.aov(Aov::noisy)) - mean_value(renderer.aov(Aov::sun)) -
               mean_value(renderer.aov(Aov::sky));
    };
    const double alone = lamplight_above(0.0F);
    EXPECT_GT(alone, 0.01);
    EXPECT_NEAR(lamplight_above(1e13F), alone, 0.01 * alone);
}

TEST(HostileScene, TheDenoiserKeepsLightThatGlassHasReflectedThirtyTimes) {
    scene::Material silvered = glass(1.5F);
    silvered.specular_color = glm::vec3(1e6F);
    silvered.thin = true;
    silvered.double_sided = true;
    SceneBuilder builder;
    const scene::MaterialId pane = builder.add(silvered);
    builder.mesh({level_square(3.0F, 3.0F, pane), level_square(3.1F, 3.0F, pane)});
    Shot shot = hostile_shot(Mode::reference, 1.0F, builder);
    shot.settings.camera = perspective({0, 3.05, 0}, {1, 4.05, 0}, 10.0);
    shot.settings.bounces = 64;
    Renderer renderer = renderer_of(shot);
    renderer.render(2);
    const double noisy = mean_value(renderer.aov(Aov::noisy));
    EXPECT_GT(noisy, 0.01);
    EXPECT_NEAR(mean_value(renderer.image()), noisy, 1e-3 * noisy);
}

TEST(HostileScene, LosesNothingToACancelledTaskOfTheCallers) {
    const auto picture = [](const Shot& shot) {
        Renderer renderer = renderer_of(shot);
        renderer.render(2);
        return renderer.image().values;
    };
    const Shot shot = hostile_shot(Mode::reference, 1.0F);
    std::vector<float> in_cancelled_task;
    tbb::task_group group;
    group.run_and_wait([&] {
        group.cancel();
        in_cancelled_task = picture(shot);
    });
    EXPECT_TRUE(in_cancelled_task == picture(shot));
}

Environment scaled(Environment environment, const glm::vec3& sun, const glm::vec3& sky) {
    environment.sun.value().irradiance *= sun;
    environment.sky.color *= sky;
    return environment;
}

/// Four frames after it, the picture and its parts are as if the light had always been so.
void expect_to_follow(Shot shot, const Environment& before, const Environment& after) {
    shot.settings.environment = before;
    Renderer changed = renderer_of(shot);
    changed.render(16);
    changed.update({.environment = after});
    changed.render(4);
    shot.settings.environment = after;
    Renderer steady = renderer_of(shot);
    steady.render(20);
    EXPECT_LT(rel_mse(changed.image(), steady.image()), 0.02);
    for (const Aov which : {Aov::sun, Aov::sky, Aov::indirect}) {
        const double expected = mean_value(steady.aov(which));
        EXPECT_NEAR(mean_value(changed.aov(which)), expected, 0.2 * expected);
    }
}

TEST(SuddenChange, OfEighteenOrdersOfMagnitudeLeavesNoTrace) {
    const Shot shot = pillar_shot();
    const Environment dark = scaled(shot.settings.environment, glm::vec3(dim), glm::vec3(dim));
    const Environment glaring =
        scaled(shot.settings.environment, glm::vec3(bright), glm::vec3(bright));
    expect_to_follow(shot, dark, glaring);
    expect_to_follow(shot, glaring, dark);
}

TEST(SuddenChange, OfHueAloneIsFollowed) {
    constexpr glm::vec3 warm{2.0F, 1.0F, 0.25F};
    constexpr glm::vec3 cold{0.25F, 1.0F, 2.0F};
    Shot shot = pillar_shot();
    const Environment plain = shot.settings.environment;
    shot.settings.bounces = 1;
    expect_to_follow(shot, scaled(plain, warm, glm::vec3(1.0F)),
                     scaled(plain, cold, glm::vec3(1.0F)));
    shot.settings.camera.look_at.y = 10.0;
    expect_to_follow(shot, scaled(plain, warm, warm), scaled(plain, warm, cold));
}

TEST(ExtremeView, ThatFloatsCannotHoldIsRefused) {
    const auto expect_refusal = [](const char* cause,
                                   const std::function<void(RenderSettings&)>& change) {
        Shot shot{SceneBuilder().mesh({cube(1, grey)}).build(), {.width = 4, .height = 4}};
        change(shot.settings);
        EXPECT_THAT([&] { std::ignore = renderer_of(shot); },
                    ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)));
    };
    expect_refusal("too narrow", [](auto& view) { view.camera.fov_degrees = 1e-60; });
    expect_refusal("too wide",
                   [](auto& view) { view.camera = orthographic({0, 0, 2}, {0, 0, 0}, 1e60); });
    expect_refusal("focus is too near", [](auto& view) {
        view.camera.aperture_radius = 0.1;
        view.camera.focus_distance = 1e-60;
    });
    expect_refusal("from the world", [](auto& view) { view.camera.eye.z = 1e60; });
    expect_refusal("below the camera",
                   [](auto& view) { view.environment.ground = Ground{.height = -1e60}; });
}

} // namespace
} // namespace luxel::testing
