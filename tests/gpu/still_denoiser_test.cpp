#include "gpu/harness.hpp"
#include "luxel/image_metrics.hpp"
#include "render/still/spread_light.hpp"
#include "support/scene_builder.hpp"
#include "support/statistics.hpp"
#include "support/worlds.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace luxel::testing {
namespace {

Renderer started(Shot shot, Denoiser denoiser, std::uint32_t seed = 0,
                 const Device& device = test_device()) {
    shot.settings.denoiser = denoiser;
    shot.settings.seed = seed;
    Renderer renderer(device, {.tracer = Tracer::compute});
    renderer.set_scene(Scene(shot.world), shot.settings);
    return renderer;
}

/// Through a tinted pane that fills the view.
Shot glazed_courtyard() {
    Shot shot = courtyard_shot();
    // Caustics would need a far longer reference.
    shot.settings.glass_shadows = GlassShadows::straight;
    shot.settings.environment.sun.value().radius_degrees = 0.0;
    SceneBuilder builder;
    WorldBuilder cells;
    cells.courtyard().box({{-30, 0, 10}, {30, 20, 11}},
                          builder.add(glass(1.5F, {0.9F, 1.0F, 0.9F})));
    shot.world = builder.grid(cells).build();
    return shot;
}

void expect_gains(const Shot& shot, std::uint32_t reference_samples,
                  const std::vector<std::uint32_t>& counts, double least_gain) {
    Renderer converged = started(shot, Denoiser::native, 1);
    converged.render(reference_samples);
    const Image reference = converged.aov(Aov::noisy);

    Renderer renderer = started(shot, Denoiser::native);
    double earlier_error = 1.0;
    for (const std::uint32_t samples : counts) {
        SCOPED_TRACE(samples);
        renderer.render(samples - renderer.stats().samples);
        const Image noisy = renderer.aov(Aov::noisy);
        const Image denoised = renderer.image();
        const double error = rel_mse(denoised, reference);
        const double gain = rel_mse(noisy, reference) / error;
        fmt::print("{} wide, {} spp: relMSE {:.6f}, {:.2f} times lower\n", noisy.width, samples,
                   error, gain);
        EXPECT_GT(gain, least_gain);
        EXPECT_LT(error, 0.7 * earlier_error);
        EXPECT_NEAR(bias(denoised, noisy), 0.0, 1e-5);
        earlier_error = error;
    }
}

void expect_better_at_every_count(Shot shot) {
    expect_gains(shot, 2048, {1, 4, 16, 64, 256, 1024}, 1.0);
    // A larger picture has fewer of its pixels on edges, and so gains more.
    shot.settings.width *= 3;
    shot.settings.height *= 3;
    expect_gains(shot, 256, {4, 16}, 2.0);
}

TEST(StillDenoiser, IsBetterThanTheNoisyPictureAndKeepsItsMean) {
    expect_better_at_every_count(courtyard_shot());
}

TEST(StillDenoiser, IsSoThroughGlassToo) {
    expect_better_at_every_count(glazed_courtyard());
}

TEST(StillDenoiser, APlantedLossOfLightIsCaught) {
    const Device device = device_with("one_sided_flow", "denoise");
    Renderer renderer = started(courtyard_shot(), Denoiser::native, 0, device);
    renderer.render(4);
    EXPECT_GT(std::abs(bias(renderer.image(), renderer.aov(Aov::noisy))), 1e-3);
}

TEST(StillDenoiser, LeavesTheNoisyPictureAndWhatIsSeenDirectlyAlone) {
    Shot shot = courtyard_shot();
    Renderer renderer = started(shot, Denoiser::native);
    EXPECT_THAT(renderer.image().values, ::testing::Each(0.0F));
    renderer.render(4);
    std::ignore = renderer.image();
    renderer.render(4);
    Renderer plain = started(shot, Denoiser::none);
    plain.render(8);
    EXPECT_LT(rel_mse(renderer.aov(Aov::noisy), plain.image()), 1e-9);

    shot.settings.bounces = 0;
    Renderer lamps_and_sky = started(shot, Denoiser::native);
    lamps_and_sky.render(4);
    EXPECT_EQ(lamps_and_sky.image().values, lamps_and_sky.aov(Aov::noisy).values);
}

TEST(StillDenoiser, TakesMemoryOnlyWhenItIsOn) {
    const auto picture_bytes = [](Denoiser denoiser) {
        const auto held = [] { return test_device().memory().categories.at("frame").current; };
        const std::uint64_t before = held();
        const Renderer renderer = started(courtyard_shot(), denoiser);
        return static_cast<double>(held() - before) / (32 * 24);
    };
    EXPECT_NEAR(picture_bytes(Denoiser::none), 12.0, 2.0);
    EXPECT_NEAR(picture_bytes(Denoiser::native), 72.0, 2.0);
}

TEST(SpreadLight, KeepsTheSumAndShowsNoSpot) {
    Image picture(301, 199, 3);
    std::fill(picture.values.begin() + (3 * 301), picture.values.end(), 1.0F);
    Image stray(301, 199, 3);
    stray.at(150, 100, 1) = 500.0F;
    const double sum = mean_value(picture) + mean_value(stray);
    render::spread_light(stray, picture);
    EXPECT_NEAR(mean_value(picture), sum, 1e-7);
    EXPECT_LT(std::ranges::max(picture.values), 1.25F);
    EXPECT_EQ(picture.at(150, 0, 1), 0.0F);
    EXPECT_EQ(picture.at(300, 100, 1), 1.0F);
}

} // namespace
} // namespace luxel::testing
