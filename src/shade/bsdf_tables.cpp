#include "shade/bsdf_tables.hpp"

#include "shade/energy_tables.h"

namespace luxel::shade {
namespace {

constexpr const char* shader = "integrate_energy";
constexpr gpu::BufferInfo table_info{"energy tables", gpu::Category::materials};
constexpr std::uint32_t albedo_entries = shared::albedo_angles * shared::albedo_roughnesses;

struct Table {
    std::string_view name;
    gpu::Address shared::EnergyTables::* address;
    std::uint32_t entries;
    std::size_t entry_bytes;
};

constexpr Table reflection_table{"reflection", &shared::EnergyTables::reflection, albedo_entries,
                                 sizeof(glm::vec2)};
constexpr Table sheen_table{"sheen", &shared::EnergyTables::sheen, albedo_entries, sizeof(float)};
constexpr Table glass_table{"glass", &shared::EnergyTables::glass, shared::glass_entries,
                            sizeof(glm::vec2)};

std::vector<char> integrate(gpu::Device& device, const Table& table) {
    const gpu::Pipeline& pipeline = device.pipeline(shader);
    const gpu::Buffer values = device.create_buffer(table.entries * table.entry_bytes, table_info);
    device.submit([&](gpu::Commands& commands) {
        gpu::Pass pass = commands.pass("energy tables", pipeline);
        shared::EnergyTables tables{};
        tables.*table.address = pass.write(values);
        pass.set("energy_tables", tables);
        pass.launch(table.entries);
    });
    return device.download<char>(values);
}

gpu::Buffer upload(gpu::Device& device, const Table& table) {
    return device.upload(
        device.remembered(shader, table.name, [&] { return integrate(device, table); }),
        table_info);
}

} // namespace

void BsdfFeatures::include(const scene::Material& material) {
    specular |= material.metallic > 0.0F || material.specular > 0.0F;
    transmission |= material.transmission > 0.0F;
    rough_glass |= material.transmission > 0.0F && material.roughness > 0.0F;
    clearcoat |= material.clearcoat > 0.0F;
    sheen |= material.sheen_color != glm::vec3(0.0F);
}

BsdfTables::BsdfTables(gpu::Device& device, const BsdfFeatures& features) : features_(features) {
    if (features.specular || features.transmission || features.clearcoat) {
        reflection_ = upload(device, reflection_table);
    }
    if (features.sheen) {
        sheen_ = upload(device, sheen_table);
    }
    if (features.rough_glass) {
        glass_ = upload(device, glass_table);
    }
}

void BsdfTables::specialise(gpu::Constants& constants) const {
    constants["has_specular"] = features_.specular;
    constants["has_transmission"] = features_.transmission;
    constants["has_rough_glass"] = features_.rough_glass;
    constants["has_clearcoat"] = features_.clearcoat;
    constants["has_sheen"] = features_.sheen;
}

void BsdfTables::bind(gpu::Pass& pass) const {
    const auto address = [&](const gpu::Buffer& table) {
        return table ? pass.read(table) : gpu::Address{};
    };
    pass.set("energy_tables",
             shared::EnergyTables{address(reflection_), address(sheen_), address(glass_)});
}

} // namespace luxel::shade
