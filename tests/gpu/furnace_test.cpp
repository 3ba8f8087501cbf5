#include "gpu/bsdf_cases.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace luxel::testing {
namespace {

constexpr std::uint32_t samples = 131072;
/// What the tables' interpolation and the furnace's own quadrature may add.
constexpr float most_gain = 0.005F;
constexpr float most_loss = 0.01F;

// Mostly between the tables' entries. Two cosines lie near the critical angles of water and glass.
constexpr std::array roughnesses{0.0F, 0.05F, 0.11F, 0.2F, 0.33F, 0.5F, 0.76F, 1.0F};
constexpr std::array cosines{0.002F, 0.01F, 0.04F, 0.12F, 0.3F, 0.5F, 0.66F, 0.75F, 0.9F, 1.0F};

using Family = std::function<BsdfCase(float roughness)>;

/// Over every roughness and angle, the strongest channel's albedo is from `least` to one.
void expect_albedo(const std::vector<Family>& families, float least) {
    std::vector<BsdfCase> cases;
    for (const Family& family : families) {
        for (const float roughness : roughnesses) {
            for (const float cosine : cosines) {
                cases.push_back(seen_at(family(roughness), cosine));
            }
        }
    }
    const auto results = BsdfBench().furnace(cases, samples);
    std::vector<float> albedos;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const glm::vec3 albedo = results[index].albedo;
        albedos.push_back(std::max({albedo.r, albedo.g, albedo.b}));
        EXPECT_LE(albedos.back(), 1.0F + most_gain) << describe(cases[index]);
        EXPECT_GE(albedos.back(), least) << describe(cases[index]);
    }
    fmt::print("Albedos span {:.4f} to {:.4f}\n", std::ranges::min(albedos),
               std::ranges::max(albedos));
}

Family glass_of(float eta) {
    return [=](float roughness) { return glass(roughness, eta); };
}

TEST(Furnace, WhiteMetalAndPlasticReturnEverything) {
    expect_albedo({metal, [](float roughness) { return plastic(roughness); },
                   [](float roughness) { return plastic(roughness, 3.0F); }},
                  1.0F - most_loss);
}

TEST(Furnace, ClearGlassReturnsEverything) {
    std::vector<Family> families{thin_glass, glass_of(1.0F)};
    for (const float eta : {1.02F, 1.13F, 1.33F, 1.5F, 2.42F}) {
        families.insert(families.end(), {glass_of(eta), glass_of(1.0F / eta)});
    }
    expect_albedo(families, 1.0F - most_loss);
}

TEST(Furnace, LayersOverWhiteReturnEverything) {
    expect_albedo(
        {[](float roughness) { return coated(matte(), roughness); },
         [](float roughness) { return with_sheen(matte(), roughness); },
         [](float roughness) { return coated(with_sheen(blended(roughness, 1.5F), 0.4F), 0.2F); },
         [](float roughness) { return blended(roughness, 1.0F / 1.5F); }},
        1.0F - most_loss);
}

TEST(Furnace, NoMaterialGainsEnergy) {
    const auto unreflecting = [](float eta) {
        return [=](float roughness) {
            BsdfCase material = glass(roughness, eta);
            material.specular = 0.0F;
            return material;
        };
    };
    expect_albedo(
        {[](float roughness) { return colored(metal(roughness), {0.98F, 0.5F, 0.0F}); },
         [](float roughness) { return colored(plastic(roughness, 1000.0F)); },
         [](float roughness) { return with_sheen(colored(matte(), glm::vec3(0.0F)), roughness); },
         glass_of(10.0F), unreflecting(1.5F), unreflecting(1.0F / 1.5F)},
        0.0F);
}

TEST(Furnace, ExtremeInputsStayFinite) {
    std::vector<BsdfCase> cases;
    for (const float eta : {1e-3F, 0.99F, 1.0F, 1.0001F, 1e6F}) {
        for (const float roughness : {0.0F, 0.03F, 1.0F}) {
            for (const float cosine : {-1e-3F, 0.0F, 1e-6F, 1.0F}) {
                for (const BsdfCase& material :
                     {glass(roughness, eta), colored(glass(roughness, eta), glm::vec3(0.0F)),
                      colored(matte(), glm::vec3(0.0F)),
                      coated(with_sheen(blended(roughness, eta), roughness), roughness)}) {
                    cases.push_back(seen_at(material, cosine));
                }
            }
        }
    }
    const auto results = BsdfBench().furnace(cases, 1024);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const glm::vec3 sum = results[index].plain_sum + results[index].straight_transmittance;
        EXPECT_TRUE(std::isfinite(sum.r + sum.g + sum.b)) << describe(cases[index]);
    }
}

TEST(Furnace, ShadowRaysTakeWhatSmoothGlassTransmits) {
    std::vector<BsdfCase> cases;
    for (const BsdfCase& material :
         {colored(glass(0.0F, 1.5F)), glass(0.0F, 1.0F / 1.5F), colored(thin_glass(0.0F)),
          metal(0.0F), coated(with_sheen(colored(blended(0.0F, 1.5F)), 0.5F), 0.3F)}) {
        for (const float cosine : cosines) {
            cases.push_back(seen_at(material, cosine));
        }
    }
    const auto results = BsdfBench().furnace(cases, samples);
    for (std::size_t index = 0; index < cases.size(); ++index) {
        EXPECT_LT(
            glm::distance(results[index].delta_transmitted, results[index].straight_transmittance),
            5e-4F)
            << describe(cases[index]);
    }
    EXPECT_NEAR(results[cosines.size() - 1].straight_transmittance.g, 0.96F * 0.5F, 1e-5F);
    EXPECT_EQ(results[cosines.size()].straight_transmittance, glm::vec3(0.0F));
}

} // namespace
} // namespace luxel::testing
