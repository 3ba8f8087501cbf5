#include "surface/device_materials.hpp"

#include "surface/material.h"

namespace luxel::surface {

DeviceMaterials::DeviceMaterials(gpu::Device& device, std::span<const scene::Material> materials,
                                 MaterialMode mode) {
    std::vector<shared::Material> table;
    for (const scene::Material& material : materials) {
        table.push_back(
            {.base_color = mode == MaterialMode::white ? glm::vec3(1.0F) : material.base_color,
             .emission = mode == MaterialMode::full ? material.emission : glm::vec3(0.0F)});
        has_emitters_ |= table.back().emission != glm::vec3(0.0F);
    }
    table_ = device.upload(table, {"materials", gpu::Category::materials});
}

void DeviceMaterials::specialise(gpu::Constants& constants) const {
    constants["has_emitters"] = has_emitters_;
}

void DeviceMaterials::bind(gpu::Pass& pass) const {
    pass.set("material_table", shared::MaterialTable{pass.read(table_)});
}

} // namespace luxel::surface
