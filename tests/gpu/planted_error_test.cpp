#include "gpu/harness.hpp"
#include "gpu/proofs.hpp"

#include <fmt/core.h>

// The shaders come from planted_errors.cmake. Other tests put the shipped ones to the same checks.
namespace luxel::testing {
namespace {

Renderer renderer_with(const char* error) {
    DeviceOptions options = test_device_options();
    options.shader_folder = program_folder() / "planted" / error;
    EXPECT_TRUE(std::filesystem::exists(options.shader_folder / "reference_compute.spv"))
        << "nothing is planted in " << options.shader_folder;
    return Renderer(Device(options), {.tracer = Tracer::compute});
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
