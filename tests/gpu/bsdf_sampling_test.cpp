#include "gpu/bsdf_cases.hpp"
#include "gpu/chi_square.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace luxel::testing {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

void expect_sound_sampling(std::span<const BsdfCase> cases, const BsdfBench& bench = BsdfBench()) {
    for (const BsdfCase& material : cases) {
        const Subject subject = bench.subject(material);
        EXPECT_TRUE(samples_follow_pdf(subject, cases.size())) << describe(material);
        EXPECT_TRUE(weights_are_value_over_pdf(subject)) << describe(material);
    }
}

TEST(BsdfSampling, OpaqueLobes) {
    const glm::vec3 black(0.0F);
    expect_sound_sampling(std::array{
        seen_at(colored(matte()), 0.5F), seen_at(metal(0.04F), 0.7F), seen_at(metal(0.3F), 1.0F),
        seen_at(colored(metal(0.4F)), 0.05F), seen_at(metal(1.0F), 0.4F),
        seen_at(colored(plastic(0.3F)), 0.3F), seen_at(plastic(0.0F), 0.2F),
        seen_at(coated(colored(matte(), black), 0.3F), 0.5F),
        seen_at(with_sheen(colored(matte(), black), 0.5F), 0.3F)});
}

TEST(BsdfSampling, Glass) {
    expect_sound_sampling(
        std::array{seen_at(glass(0.1F, 1.5F), 0.8F), seen_at(colored(glass(0.5F, 1.5F)), 0.2F),
                   seen_at(glass(1.0F, 2.4F), 1.0F), seen_at(glass(0.4F, 1.0F / 1.5F), 0.75F),
                   seen_at(glass(0.8F, 1.0F / 1.33F), 0.2F), seen_at(glass(0.5F, 1.05F), 0.5F),
                   seen_at(thin_glass(0.2F), 0.9F), seen_at(colored(thin_glass(0.7F)), 0.2F)});
}

TEST(BsdfSampling, Mixtures) {
    BsdfCase bumpy_coat = seen_at(coated(colored(metal(0.6F)), 0.4F), 0.3F);
    bumpy_coat.clearcoat_normal = direction_at(0.9F);
    expect_sound_sampling(std::array{
        bumpy_coat, seen_at(coated(with_sheen(colored(blended(0.4F, 1.5F)), 0.3F), 0.2F), 0.4F),
        seen_at(coated(blended(0.5F, 0.7F), 0.0F), 0.7F),
        seen_at(coated(blended(0.0F, 1.5F), 0.3F), 0.3F), seen_at(blended(0.5F, 1.0F), 0.6F)});
}

TEST(BsdfSampling, WithEveryLobeOffItIsLambertian) {
    const BsdfBench bench(shade::BsdfFeatures{});
    const BsdfCase material = seen_at(colored(blended(0.3F, 1.5F)), 0.5F);
    expect_sound_sampling(std::array{material}, bench);
    const Subject subject = bench.subject(material);
    EXPECT_EQ(subject.draw(1).front().color, material.base_color);
    EXPECT_NEAR(subject.at(direction_at(0.6F)).color.g, 0.5F * 0.6F / pi, 1e-6F);
}

TEST(BsdfSampling, SwitchingOffUnusedLobesChangesNothing) {
    const BsdfBench whole;
    const std::array<std::pair<shade::BsdfFeatures, BsdfCase>, 4> cases{
        {{{.specular = true}, colored(plastic(0.4F))},
         {{.transmission = true, .rough_glass = true}, colored(glass(0.4F, 1.5F))},
         {{.clearcoat = true}, coated(colored(matte()), 0.4F)},
         {{.sheen = true}, with_sheen(colored(matte()), 0.4F)}}};
    for (const auto& [features, material] : cases) {
        const auto wanted = whole.subject(seen_at(material, 0.4F)).draw(64);
        const auto found = BsdfBench(features).subject(seen_at(material, 0.4F)).draw(64);
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            EXPECT_LT(glm::distance(found[index].direction, wanted[index].direction), 1e-4F);
            EXPECT_LT(glm::distance(found[index].color, wanted[index].color), 1e-3F);
        }
    }
}

TEST(BsdfSampling, SmoothGlassFollowsSnellAndFresnel) {
    // At Brewster's angle the two rays are at right angles, and one polarisation is not reflected.
    const float cosine = 1.0F / std::hypot(1.0F, 1.5F);
    const float reflectance = 0.5F * std::pow(1.25F / 3.25F, 2.0F);
    const auto samples = BsdfBench()
                             .subject(seen_at(glass(0.0F, 1.5F), cosine))
                             .sample(std::array{ProbeQuery{{0.5F, 0.5F, reflectance - 1e-4F}},
                                                ProbeQuery{{0.5F, 0.5F, reflectance + 1e-4F}}});
    EXPECT_LT(glm::distance(samples[0].direction, direction_at(cosine, -1.0F)), 1e-5F);
    EXPECT_LT(glm::distance(samples[1].direction, direction_at(-1.5F * cosine, -1.0F)), 1e-5F);
    EXPECT_EQ(samples[0].tag, shared::tag_only_delta);
    EXPECT_EQ(samples[1].tag, shared::tag_only_delta | shared::tag_transmitted);
    for (const ProbeAnswer& sample : samples) {
        EXPECT_NEAR(sample.color.g, 1.0F, 1e-5F);
        EXPECT_EQ(sample.pdf, 0.0F);
    }
}

TEST(BsdfSampling, BetweenLikeIndicesLightGoesStraightOn) {
    const BsdfCase material = seen_at(glass(0.8F, 1.0F), 0.1F);
    for (const ProbeAnswer& sample : BsdfBench().subject(material).draw(64)) {
        EXPECT_LT(glm::distance(sample.direction, -material.to_viewer), 1e-5F);
        EXPECT_NEAR(sample.color.g, 1.0F, 1e-5F);
        EXPECT_EQ(sample.tag, shared::tag_only_delta | shared::tag_transmitted);
    }
}

TEST(BsdfSampling, RoughMetalHasItsClosedForm) {
    // At roughness one, D is 1/π, G2 is 2 μ μ' / (μ + μ'), and the albedo 1 - μ ln(1 + 1/μ).
    const float albedo = 1.0F - (0.5F * std::log(3.0F));
    const ProbeAnswer value =
        BsdfBench().subject(seen_at(metal(1.0F), 0.5F)).at(direction_at(0.8F));
    EXPECT_NEAR(value.color.g * albedo, 0.8F / (2.0F * pi * 1.3F), 2e-4F);
    EXPECT_EQ(value.tag, 0);
}

Subject phase_function(float anisotropy) {
    return probe("probe_phase", {}, [=](gpu::Pass& pass) {
        pass.set("phase", shared::PhaseCase{direction_at(0.5F), anisotropy});
    });
}

TEST(PhaseSampling, FollowsItsPdfAndKeepsItsMeanCosine) {
    const std::array anisotropies{-0.6F, 0.0F, 0.3F, 0.95F};
    for (const float anisotropy : anisotropies) {
        const Subject subject = phase_function(anisotropy);
        EXPECT_TRUE(samples_follow_pdf(subject, anisotropies.size())) << anisotropy;
        EXPECT_TRUE(weights_are_value_over_pdf(subject)) << anisotropy;
        double sum = 0.0;
        for (const ProbeAnswer& sample : subject.draw(65536)) {
            sum -= glm::dot(sample.direction, direction_at(0.5F));
        }
        EXPECT_NEAR(sum / 65536.0, anisotropy, 0.01);
    }
}

TEST(ChiSquare, CatchesPlantedErrors) {
    const BsdfBench bench;
    const Subject right = bench.subject(seen_at(metal(0.4F), 0.6F));
    ASSERT_TRUE(samples_follow_pdf(right, 1));

    const Subject wider{right.sample, bench.subject(seen_at(metal(0.41F), 0.6F)).evaluate};
    EXPECT_FALSE(samples_follow_pdf(wider, 1));
    EXPECT_FALSE(weights_are_value_over_pdf(wider));

    const Subject scaled{right.sample, [&](std::span<const ProbeQuery> queries) {
                             std::vector<ProbeAnswer> answers = right.evaluate(queries);
                             for (ProbeAnswer& answer : answers) {
                                 answer.pdf *= 1.01F;
                             }
                             return answers;
                         }};
    EXPECT_FALSE(samples_follow_pdf(scaled, 1));
}

} // namespace
} // namespace luxel::testing
