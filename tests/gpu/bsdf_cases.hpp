#pragma once

#include "gpu/probe.hpp"
#include "shade/bsdf_tables.hpp"

namespace luxel::testing {

using shared::BsdfCase;

inline constexpr shade::BsdfFeatures every_lobe{true, true, true, true, true};

/// White, unless they say otherwise. Their normal lies along no axis.
[[nodiscard]] BsdfCase matte();
[[nodiscard]] BsdfCase metal(float roughness);
[[nodiscard]] BsdfCase plastic(float roughness, float eta = 1.5F);
[[nodiscard]] BsdfCase glass(float roughness, float eta);
[[nodiscard]] BsdfCase thin_glass(float roughness);

[[nodiscard]] BsdfCase colored(BsdfCase material, const glm::vec3& color = {0.9F, 0.5F, 0.1F});
[[nodiscard]] BsdfCase coated(BsdfCase material, float roughness);
[[nodiscard]] BsdfCase with_sheen(BsdfCase material, float roughness);
/// Part metal, part glass and part plastic, with a tinted highlight.
[[nodiscard]] BsdfCase blended(float roughness, float eta);

/// At `cosine` to the normal, in the plane of incidence. A viewer has a positive `side`.
[[nodiscard]] glm::vec3 direction_at(float cosine, float side = 1.0F);
[[nodiscard]] BsdfCase seen_at(BsdfCase material, float cosine);

[[nodiscard]] std::string describe(const BsdfCase& material);

/// Integrates the tables once for any number of cases.
class BsdfBench {
public:
    explicit BsdfBench(const shade::BsdfFeatures& features = every_lobe);

    [[nodiscard]] Subject subject(const BsdfCase& material) const;
    [[nodiscard]] std::vector<shared::FurnaceResult> furnace(std::span<const BsdfCase> cases,
                                                             std::uint32_t samples) const;

private:
    shade::BsdfTables tables_;
    gpu::Constants constants_;
};

} // namespace luxel::testing
