#include "gpu/harness.hpp"
#include "luxel/image_metrics.hpp"
#include "support/statistics.hpp"
#include "support/worlds.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace luxel::testing {
namespace {

constexpr std::uint32_t no_limit = std::numeric_limits<std::uint32_t>::max();

class Adaptive : public ::testing::Test {
protected:
    void SetUp() override {
        shot.settings.width = 70;
        shot.settings.height = 52;
    }

    [[nodiscard]] Renderer started(std::optional<float> noise, std::uint32_t seed = 0,
                                   const Device& device = test_device()) const {
        RenderSettings settings = shot.settings;
        settings.noise = noise;
        settings.seed = seed;
        Renderer renderer(device, {.tracer = Tracer::compute});
        renderer.set_scene(Scene(shot.world), settings);
        return renderer;
    }

    /// Against uniform sampling. Each pair shares its seed, and so much of its noise.
    [[nodiscard]] Estimate bias_on(const Device& device) {
        shot.settings.width = 48;
        shot.settings.height = 32;
        std::vector<double> biases;
        for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
            Renderer adaptive = started(0.07F, seed, device);
            adaptive.render(no_limit);
            Renderer uniform = started({}, seed);
            uniform.render(48);
            biases.push_back(bias(adaptive.image(), uniform.image()));
        }
        const Estimate found = estimate(biases);
        fmt::print("Bias {:+.3f}% ± {:.3f}%\n", 100.0 * found.mean, 100.0 * found.standard_error);
        return found;
    }

    static constexpr double allowed_bias = 0.005;
    Shot shot = courtyard_shot();
};

TEST_F(Adaptive, EachPixelIsTheUniformPicturesAtItsOwnCount) {
    Renderer adaptive = started(0.05F);
    adaptive.render(41);
    const Image counts = adaptive.aov(Aov::samples);
    const std::set<float> distinct(counts.values.begin(), counts.values.end());
    EXPECT_EQ(*distinct.begin(), 16.0F);
    EXPECT_EQ(*distinct.rbegin(), 41.0F);
    EXPECT_FALSE(adaptive.stats().has_converged);
    EXPECT_NEAR(adaptive.stats().mean_samples, mean_value(counts), 1e-6);

    Renderer uniform = started({});
    Image expected(counts.width, counts.height, 3);
    for (const float count : distinct) {
        uniform.render(static_cast<std::uint32_t>(count) - uniform.stats().samples);
        const Image image = uniform.image();
        for (std::size_t index = 0; index < image.values.size(); ++index) {
            expected.values[index] +=
                counts.values[index / 3] == count ? image.values[index] : 0.0F;
        }
    }
    EXPECT_LT(rel_mse(adaptive.image(), expected), 1e-9);
    EXPECT_LT(adaptive.stats().rays, uniform.stats().rays);
}

TEST_F(Adaptive, GivesTheSameBitsHoweverTheSamplesAreSplit) {
    Renderer at_once = started(0.07F);
    std::vector<double> fractions;
    at_once.render(no_limit, [&](double fraction) {
        fractions.push_back(fraction);
        return true;
    });
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_GT(fractions.back(), 0.9);

    Renderer in_steps = started(0.07F);
    for (std::uint32_t step = 1; step < 100 && !in_steps.stats().has_converged; step += 2) {
        in_steps.render(step);
    }
    in_steps.render(5);
    EXPECT_EQ(in_steps.stats().samples, at_once.stats().samples);
    EXPECT_TRUE(in_steps.image().values == at_once.image().values);
}

TEST_F(Adaptive, MeetsItsTargetWithFewerSamplesThanUniformSampling) {
    // Far enough from the 16 samples that every tile takes.
    constexpr float target = 0.02F;
    // Two independent pictures differ by twice the error of either.
    const auto error_of = [&](std::optional<float> noise, std::uint32_t limit) {
        Renderer first = started(noise, 1);
        Renderer second = started(noise, 2);
        first.render(limit);
        second.render(limit);
        return std::pair(rel_mse(first.image(), second.image()) / 2.0, first.stats().mean_samples);
    };
    const auto [error, samples] = error_of(target, no_limit);
    const double uniform_error = error_of({}, static_cast<std::uint32_t>(std::ceil(samples))).first;
    fmt::print("At {:.0f} spp: relMSE {:.5f}, and uniformly {:.5f}\n", samples, error,
               uniform_error);
    EXPECT_LT(std::sqrt(error), target);
    EXPECT_GT(std::sqrt(error), 0.5 * target);
    EXPECT_LT(1.2 * error, uniform_error);
}

TEST_F(Adaptive, StopsInTheDark) {
    shot.settings.bounces = 0;
    shot.settings.camera = perspective({50.0, 1.0, 0.0}, {50.0, 0.0, 0.1}, 10.0);
    Renderer renderer = started(1e-6F);
    renderer.render(no_limit);
    EXPECT_EQ(renderer.stats().samples, 16U);
}

TEST_F(Adaptive, IsWithinHalfAPerCentOfUniformSampling) {
    const Estimate found = bias_on(test_device());
    EXPECT_LT(std::abs(found.mean) + (3.0 * found.standard_error), allowed_bias);
}

TEST_F(Adaptive, APlantedBiasIsCaught) {
    const Estimate found = bias_on(device_with("miscounts_samples", "resolve"));
    EXPECT_GT(std::abs(found.mean) - (3.0 * found.standard_error), allowed_bias);
}

} // namespace
} // namespace luxel::testing
