#include "gpu/bsdf_cases.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <cmath>

namespace luxel::testing {
namespace {

const glm::vec3 normal = glm::vec3(2.0F, 6.0F, -3.0F) / 7.0F;
const glm::vec3 tangent = glm::vec3(6.0F, -3.0F, -2.0F) / 7.0F;

} // namespace

BsdfCase matte() {
    return {.base_color = glm::vec3(1.0F),
            .roughness = 1.0F,
            .specular_color = glm::vec3(1.0F),
            .eta = 1.5F,
            .sheen_color = glm::vec3(0.0F),
            .normal = normal,
            .clearcoat_normal = normal,
            .to_viewer = normal};
}

BsdfCase metal(float roughness) {
    BsdfCase material = plastic(roughness);
    material.metallic = 1.0F;
    return material;
}

BsdfCase plastic(float roughness, float eta) {
    BsdfCase material = matte();
    material.specular = 1.0F;
    material.roughness = roughness;
    material.eta = eta;
    return material;
}

BsdfCase glass(float roughness, float eta) {
    BsdfCase material = plastic(roughness, eta);
    material.transmission = 1.0F;
    return material;
}

BsdfCase thin_glass(float roughness) {
    BsdfCase material = glass(roughness, 1.5F);
    material.thin = 1;
    return material;
}

BsdfCase colored(BsdfCase material, const glm::vec3& color) {
    material.base_color = color;
    return material;
}

BsdfCase coated(BsdfCase material, float roughness) {
    material.clearcoat = 1.0F;
    material.clearcoat_roughness = roughness;
    return material;
}

BsdfCase with_sheen(BsdfCase material, float roughness) {
    material.sheen_color = {1.0F, 0.6F, 0.3F};
    material.sheen_roughness = roughness;
    return material;
}

BsdfCase blended(float roughness, float eta) {
    BsdfCase material = plastic(roughness, eta);
    material.metallic = 0.3F;
    material.transmission = 0.6F;
    material.specular = 0.7F;
    material.specular_color = {3.0F, 1.0F, 0.2F};
    return material;
}

glm::vec3 direction_at(float cosine, float side) {
    return (cosine * normal) + (side * std::sqrt(1.0F - (cosine * cosine)) * tangent);
}

BsdfCase seen_at(BsdfCase material, float cosine) {
    material.to_viewer = direction_at(cosine);
    return material;
}

std::string describe(const BsdfCase& material) {
    return fmt::format("cosine {:.3f}, roughness {:.3f}, metallic {}, specular {}, eta {:.3f}, "
                       "transmission {}, thin {}, clearcoat {} ({}), sheen {} ({})",
                       glm::dot(material.normal, material.to_viewer), material.roughness,
                       material.metallic, material.specular, material.eta, material.transmission,
                       material.thin, material.clearcoat, material.clearcoat_roughness,
                       material.sheen_color.r, material.sheen_roughness);
}

BsdfBench::BsdfBench(const shade::BsdfFeatures& features) : tables_(probe_device(), features) {
    tables_.specialise(constants_);
}

Subject BsdfBench::subject(const BsdfCase& material) const {
    const gpu::Buffer stored = probe_device().upload(std::array{material}, {"a material"});
    return probe("probe_bsdf", constants_, [stored, tables = tables_](gpu::Pass& pass) {
        tables.bind(pass);
        pass.set("furnace", shared::Furnace{.cases = pass.read(stored)});
    });
}

std::vector<shared::FurnaceResult> BsdfBench::furnace(std::span<const BsdfCase> cases,
                                                      std::uint32_t samples) const {
    gpu::Device& device = probe_device();
    const auto count = static_cast<std::uint32_t>(cases.size());
    const gpu::Buffer stored = device.upload(cases, {"materials"});
    const gpu::Buffer results =
        device.create_buffer(count * sizeof(shared::FurnaceResult), {"albedos"});
    const gpu::Pipeline& pipeline = device.pipeline("furnace", constants_);
    device.submit([&](gpu::Commands& commands) {
        gpu::Pass pass = commands.pass("furnace", pipeline);
        tables_.bind(pass);
        pass.set("furnace",
                 shared::Furnace{pass.read(stored), pass.write(results), count, samples});
        pass.launch(count);
    });
    return device.download<shared::FurnaceResult>(results);
}

} // namespace luxel::testing
