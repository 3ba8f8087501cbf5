#pragma once

#include "gpu/harness.hpp"
#include "luxel/renderer.hpp"
#include "support/known_answers.hpp"
#include "support/statistics.hpp"

// Checks that the shipped shaders must pass, and shaders with a planted error must fail.
namespace luxel::testing {

/// Restarts `renderer` with another seed and renders.
[[nodiscard]] Image render_seed(Renderer& renderer, RenderSettings settings, std::uint32_t seed,
                                std::uint32_t samples);

/// The renderer's pictures of `shot` for each of the seeds.
[[nodiscard]] Ensemble render_seeds(Renderer& renderer, const Shot& shot, std::uint32_t samples);

/// The oracle's, from other seeds.
[[nodiscard]] Ensemble oracle_seeds(const Shot& shot, std::uint32_t samples);

[[nodiscard]] ::testing::AssertionResult gives(Renderer& renderer, const KnownAnswer& answer);

/// Holds each tracer that `on_tracers` visits against the oracle, by `same_expectation`.
void expect_oracles_picture(const Shot& shot,
                            decltype(for_each_tracer)& on_tracers = for_each_affordable_tracer,
                            std::uint32_t samples = 32);

/// The courtyard under all its lights, by `same_expectation`.
[[nodiscard]] ::testing::AssertionResult matches_the_oracle(Renderer& renderer);

/// Each fourfold sample count divides the squared error against the oracle by four or more, within
/// 3σ.
[[nodiscard]] ::testing::AssertionResult error_falls_with_samples(Renderer& renderer,
                                                                  Sampler sampler);

} // namespace luxel::testing
