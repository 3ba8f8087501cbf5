#include "gpu/harness.hpp"
#include "gpu/proofs.hpp"

#include <glm/vec2.hpp>

#include <algorithm>
#include <functional>
#include <numeric>

namespace luxel::testing {
namespace {

TEST(Sampling, ErrorFallsAsOneOverTheSampleCountOrFaster) {
    for_each_tracer([](Renderer& renderer) {
        EXPECT_TRUE(error_falls_with_samples(renderer, Sampler::pcg));
        EXPECT_TRUE(error_falls_with_samples(renderer, Sampler::sobol));
    });
}

/// The correlation between each pixel of the noise and the one `right` and `down` from it.
double correlation(const Image& noise, int right, int down) {
    double products = 0.0;
    double squares = 0.0;
    for (std::uint32_t y = 0; y < noise.height; ++y) {
        for (std::uint32_t x = 0; x < noise.width; ++x) {
            const double value = noise.at(x, y);
            products += value * noise.at((x + noise.width + right) % noise.width,
                                         (y + down) % noise.height);
            squares += value * value;
        }
    }
    return products / squares;
}

TEST(Sampling, NeighbouringPixelsNoiseIsUncorrelatedUnderPcg) {
    Shot shot = courtyard_shot();
    shot.settings.width = 64;
    shot.settings.height = 48;
    shot.settings.sampler = Sampler::pcg;
    for_each_tracer([&](Renderer& renderer) {
        renderer.set_scene(Scene(shot.world), shot.settings);
        // The difference of two renders is pure noise.
        const Ensemble noise = over_seeds(0, [&](std::uint32_t pair) {
            Image first = render_seed(renderer, shot.settings, 2 * pair, 2);
            const Image second = render_seed(renderer, shot.settings, (2 * pair) + 1, 2);
            std::ranges::transform(first.values, second.values, first.values.begin(), std::minus());
            return first;
        });
        const Ensemble correlations = over_seeds(0, [&](std::uint32_t pair) {
            Image four(4, 1, 1);
            for (std::uint32_t index = 0;
                 const glm::ivec2& step : {glm::ivec2(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
                four.at(index++, 0) = static_cast<float>(correlation(noise[pair], step.x, step.y));
            }
            return four;
        });
        EXPECT_TRUE(same_expectation(correlations, Ensemble(seed_count, Image(4, 1, 1)), 1));
    });
}

TEST(Sampling, TheBitsDoNotDependOnHowSamplesAreSplit) {
    for_each_tracer([](Renderer& renderer) {
        for (const Sampler sampler : {Sampler::sobol, Sampler::pcg}) {
            Shot shot = courtyard_shot();
            shot.settings.sampler = sampler;
            shot.settings.split_light = true;
            const auto bits = [&](std::initializer_list<std::uint32_t> calls) {
                renderer.set_scene(Scene(shot.world), shot.settings);
                for (const std::uint32_t samples : calls) {
                    renderer.render(samples);
                }
                EXPECT_EQ(renderer.stats().samples, 70U);
                return std::tuple(renderer.image().values, renderer.aov(Aov::indirect).values,
                                  renderer.stats().rays);
            };
            const auto at_once = bits({70});
            EXPECT_TRUE(bits({70}) == at_once);
            EXPECT_TRUE(bits({1, 2, 0, 30, 37}) == at_once);
            EXPECT_TRUE(bits({69, 1}) == at_once);
        }
    });
}

TEST(Sampling, SeedsDiffer) {
    for_each_tracer([](Renderer& renderer) {
        for (const Sampler sampler : {Sampler::sobol, Sampler::pcg}) {
            Shot shot = courtyard_shot();
            shot.settings.sampler = sampler;
            const Ensemble images = render_seeds(renderer, shot, 1);
            for (std::size_t index = 1; index < images.size(); ++index) {
                const std::vector<float>& values = images[index].values;
                const auto same = std::inner_product(values.begin(), values.end(),
                                                     images[index - 1].values.begin(),
                                                     std::size_t{0}, std::plus(), std::equal_to());
                EXPECT_LT(same, values.size() / 10);
            }
        }
    });
}

TEST(Sampling, NewSettingsRestartThePicture) {
    const Shot shot = courtyard_shot();
    RenderSettings other = shot.settings;
    other.width = 19;
    other.camera.eye.y += 1.0;
    other.materials = MaterialMode::white;
    other.environment = {};
    for_each_tracer([&](Renderer& renderer) {
        renderer.set_scene(Scene(shot.world), shot.settings);
        renderer.render(5);
        const Image fresh = renderer.image();
        renderer.set_settings(other);
        renderer.render(3);
        renderer.set_settings(shot.settings);
        EXPECT_EQ(renderer.stats().samples, 0U);
        EXPECT_EQ(renderer.stats().rays, 0U);
        renderer.render(5);
        EXPECT_TRUE(renderer.image().values == fresh.values);
    });
}

} // namespace
} // namespace luxel::testing
