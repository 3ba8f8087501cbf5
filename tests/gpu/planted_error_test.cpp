#include "gpu/harness.hpp"
#include "gpu/proofs.hpp"

#include <fmt/core.h>

// The shaders come from planted_errors.cmake. Other tests put the shipped ones to the same checks.
namespace luxel::testing {
namespace {

Renderer renderer_with(const char* error) {
    return Renderer(device_with(error, "reference_compute"), {.tracer = Tracer::compute});
}

void expect_caught(const ::testing::AssertionResult& check) {
    EXPECT_FALSE(check);
    fmt::print("The check says: {}\n", check.message());
}

TEST(PlantedError, AWrongPdfIsCaught) {
    Renderer renderer = renderer_with("wrong_pdf");
    expect_caught(matches_the_oracle(renderer));
}

TEST(PlantedError, ADroppedCosineIsCaught) {
    Renderer renderer = renderer_with("dropped_cosine");
    expect_caught(matches_the_oracle(renderer));
}

TEST(PlantedError, ASeedThatIgnoresTheSampleIndexIsCaught) {
    Renderer renderer = renderer_with("frozen_seed");
    expect_caught(error_falls_with_samples(renderer, Sampler::pcg));
    expect_caught(error_falls_with_samples(renderer, Sampler::sobol));
}

} // namespace
} // namespace luxel::testing
