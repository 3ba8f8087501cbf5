#include "shade/bsdf_tables.hpp"

#include "shade/energy_tables.h"

namespace luxel::shade {

void BsdfFeatures::include(const scene::Material& material) {
    specular |= material.metallic > 0.0F || material.specular > 0.0F;
    transmission |= material.transmission > 0.0F;
    rough_glass |= material.transmission > 0.0F && material.roughness > 0.0F;
    clearcoat |= material.clearcoat > 0.0F;
    sheen |= material.sheen_color != glm::vec3(0.0F);
}

BsdfTables::BsdfTables(gpu::Device& device, const BsdfFeatures& features) : features_(features) {
    if (features == BsdfFeatures{}) {
        return;
    }
    constexpr gpu::BufferInfo info{"energy tables", gpu::Category::materials};
    constexpr std::uint32_t albedo_entries = shared::albedo_angles * shared::albedo_roughnesses;
    if (features.specular || features.transmission || features.clearcoat) {
        reflection_ = device.create_buffer(albedo_entries * sizeof(glm::vec2), info);
    }
    if (features.sheen) {
        sheen_ = device.create_buffer(albedo_entries * sizeof(float), info);
    }
    if (features.rough_glass) {
        glass_ = device.create_buffer(shared::glass_entries * sizeof(glm::vec2), info);
    }
    const gpu::Pipeline& pipeline = device.pipeline("integrate_energy");
    device.submit([&](gpu::Commands& commands) {
        gpu::Pass pass = commands.pass("energy tables", pipeline);
        bind(pass, &gpu::Pass::write);
        pass.launch(features.rough_glass ? shared::glass_entries : albedo_entries);
    });
}

void BsdfTables::specialise(gpu::Constants& constants) const {
    constants["has_specular"] = features_.specular;
    constants["has_transmission"] = features_.transmission;
    constants["has_rough_glass"] = features_.rough_glass;
    constants["has_clearcoat"] = features_.clearcoat;
    constants["has_sheen"] = features_.sheen;
}

void BsdfTables::bind(gpu::Pass& pass) const {
    bind(pass, &gpu::Pass::read);
}

void BsdfTables::bind(gpu::Pass& pass, Declare declare) const {
    const auto address = [&](const gpu::Buffer& table) {
        return table ? (pass.*declare)(table, 0) : gpu::Address{};
    };
    pass.set("energy_tables",
             shared::EnergyTables{address(reflection_), address(sheen_), address(glass_)});
}

} // namespace luxel::shade
