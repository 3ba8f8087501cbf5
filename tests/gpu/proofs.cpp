#include "gpu/proofs.hpp"

#include "oracle/oracle.hpp"

#include <fmt/core.h>

namespace luxel::testing {

Image render_seed(Renderer& renderer, RenderSettings settings, std::uint32_t seed,
                  std::uint32_t samples) {
    settings.seed = seed;
    renderer.set_settings(settings);
    renderer.render(samples);
    return renderer.image();
}

Ensemble render_seeds(Renderer& renderer, const Shot& shot, std::uint32_t samples) {
    renderer.set_scene(Scene(shot.world), shot.settings);
    return over_seeds(shot.settings.seed, [&](std::uint32_t seed) {
        return render_seed(renderer, shot.settings, seed, samples);
    });
}

Ensemble oracle_seeds(const Shot& shot, std::uint32_t samples) {
    return over_seeds(shot.settings.seed + seed_count, [&](std::uint32_t seed) {
        RenderSettings settings = shot.settings;
        settings.seed = seed;
        return oracle::render(*shot.world, settings, samples).image;
    });
}

::testing::AssertionResult gives(Renderer& renderer, const KnownAnswer& answer) {
    return converges_to(render_seeds(renderer, answer.shot, answer.samples), answer.exact,
                        answer.tile_side);
}

void expect_oracles_picture(const Shot& shot, decltype(for_each_tracer)& on_tracers,
                            std::uint32_t samples) {
    const Ensemble expected = oracle_seeds(shot, samples);
    on_tracers([&](Renderer& renderer) {
        EXPECT_TRUE(same_expectation(render_seeds(renderer, shot, samples), expected, 4));
    });
}

::testing::AssertionResult matches_the_oracle(Renderer& renderer) {
    static const Ensemble expected = oracle_seeds(courtyard_shot(), 128);
    return same_expectation(render_seeds(renderer, courtyard_shot(), 64), expected, 4);
}

::testing::AssertionResult error_falls_with_samples(Renderer& renderer, Sampler sampler) {
    Shot shot = courtyard_shot();
    shot.settings.sampler = sampler;
    // The reference's own noise only makes the check harder to pass.
    static const Image reference = oracle::render(*shot.world, shot.settings, 4096).image;
    const auto error_times_samples = [&](std::uint32_t samples) {
        shot.settings.seed += seed_count;
        return estimate(render_seeds(renderer, shot, samples), [&](const Image& image) {
            return mean_squared_error(image, reference) * samples;
        });
    };
    Estimate before = error_times_samples(1);
    for (const std::uint32_t samples : {4U, 16U}) {
        const Estimate after = error_times_samples(samples);
        const Estimate rise = difference(after, before);
        if (std::isnan(rise.mean) || rise.mean > 3.0 * rise.standard_error) {
            return ::testing::AssertionFailure()
                   << fmt::format("MSE times samples rose from {:.4g} to {:.4g} at {} samples",
                                  before.mean, after.mean, samples);
        }
        before = after;
    }
    return ::testing::AssertionSuccess();
}

} // namespace luxel::testing
