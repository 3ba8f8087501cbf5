#include "io/save/palette.hpp"

#include "io/vox/materials.hpp"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace luxel::io::save {
namespace {

using scene::MaterialId;

float sum(const glm::vec3& color) {
    return color.r + color.g + color.b;
}

/// Zero where the whole is.
float ratio(float part, float whole) {
    return whole > 0.0F ? part / whole : 0.0F;
}

/// An entry has one colour. A black lamp takes that of its light.
glm::u8vec4 color_of(const scene::Material& material) {
    const glm::vec3& light = material.emission;
    const glm::vec3 color = sum(material.base_color) == 0.0F && sum(light) > 0.0F
                                ? light / std::max({light.r, light.g, light.b})
                                : material.base_color;
    return {glm::round(255.0F * glm::convertLinearToSRGB(glm::clamp(color, 0.0F, 1.0F), 2.4F)),
            255};
}

void set(vox::Dict& settings, std::string_view key, float value) {
    settings.set(key, fmt::to_string(value));
}

void set_gloss(vox::Dict& settings, const scene::Material& material) {
    const float ior = std::clamp(material.ior, 1.0F, vox::max_ior);
    set(settings, "_rough", material.roughness);
    set(settings, "_ri", ior);
    set(settings, "_ior", ior - 1.0F);
    set(settings, "_sp", material.specular);
    set(settings, "_metal", material.metallic);
}

void set_interior(vox::Dict& settings, const scene::Material& material, const glm::vec3& color,
                  float voxel_size) {
    float density = ratio(sum(material.absorption) * voxel_size, sum(1.0F - color));
    if (sum(material.emission) > 0.0F) {
        settings.set("_media_type", "_emit");
        density = ratio(sum(material.emission), sum(color));
    } else if (sum(material.scattering) > 0.0F) {
        settings.set("_media_type", "_scatter");
        set(settings, "_g", material.anisotropy);
        density = sum(material.absorption + material.scattering) * voxel_size / 3.0F;
    }
    set(settings, "_d", std::min(density, vox::max_density));
}

/// The inverse of the reader's mapping, as far as there is one.
vox::Dict settings_of(const scene::Material& material, const glm::vec3& color, float voxel_size) {
    vox::Dict settings;
    if (material.transmission > 0.0F) {
        const bool is_glass = material.metallic == 0.0F && material.specular == 1.0F;
        const bool is_cloud = material.ior == 1.0F && material.transmission == 1.0F &&
                              material.metallic + material.specular + material.roughness == 0.0F;
        settings.set("_type", is_cloud ? "_media" : is_glass ? "_glass" : "_blend");
        set(settings, "_trans", material.transmission);
        set(settings, "_alpha", material.transmission);
        set_gloss(settings, material);
        set_interior(settings, material, color, voxel_size);
    } else if (sum(material.emission) > 0.0F) {
        const float factor = ratio(sum(material.emission), sum(color));
        const float flux = std::clamp(std::ceil(std::log2(factor)) - 1.0F, 0.0F, vox::max_flux);
        settings.set("_type", "_emit");
        set(settings, "_flux", flux);
        set(settings, "_emit", std::min(factor / std::exp2(flux + 1.0F), 1.0F));
    } else if (material.metallic > 0.0F || material.specular > 0.0F) {
        settings.set("_type", "_metal");
        set_gloss(settings, material);
    }
    return settings;
}

/// A material that is as its .vox file had it keeps that file's settings, even those that Luxel
/// does not read.
void describe(Palette::Entry& entry, const scene::Material& material, std::size_t value,
              const Source* source, double voxel_size) {
    if (source != nullptr && source->vox && value <= vox::color_count &&
        source->options.voxel_size.value_or(default_voxel_size) == voxel_size &&
        look_alike(material, source->part->materials[value])) {
        entry.color = source->vox->palette.value_or(vox::default_palette())[value - 1];
        const auto stored = source->vox->materials.find(static_cast<std::int32_t>(value));
        entry.settings = stored != source->vox->materials.end() ? stored->second : vox::Dict();
        entry.as_read = source->part->materials[value];
        return;
    }
    entry.color = color_of(material);
    entry.settings = settings_of(material, vox::material_of(entry.color, {}, voxel_size).base_color,
                                 static_cast<float>(voxel_size));
    entry.as_read = vox::material_of(entry.color, entry.settings, voxel_size);
}

} // namespace

Palette::Palette(const scene::Snapshot& world, MaterialId material_base,
                 const std::vector<MaterialId>& values, const Source* source, double voxel_size)
    : entries(vox::color_count *
              (1 + ((std::max<std::size_t>(values.size(), 1) - 1) / vox::color_count))),
      slots(world.materials.size() - material_base) {
    const auto assign = [&](std::size_t value, std::size_t slot) {
        slots[value] = static_cast<std::uint16_t>(slot);
        Entry& entry = entries[slot - 1];
        entry.material = static_cast<MaterialId>(material_base + value);
        describe(entry, world.materials[entry.material], value, source, voxel_size);
    };
    std::size_t spare = entries.size();
    for (const MaterialId value : values) {
        while (value > entries.size() && entries[spare - 1].material != scene::air) {
            --spare;
        }
        assign(value, value > entries.size() ? spare : value);
    }
    const vox::Palette spare_colors = vox::default_palette();
    for (std::size_t slot = 1; slot <= entries.size(); ++slot) {
        Entry& entry = entries[slot - 1];
        const std::size_t index = (slot - 1) % vox::color_count;
        if (entry.material == scene::air && is_own(world, source, material_base + slot)) {
            assign(slot, slot);
        } else if (entry.material == scene::air) {
            entry.color = spare_colors[index];
            entry.as_read = vox::material_of(entry.color, {}, voxel_size);
        }
        entry.as_read.name = std::to_string(index + 1);
    }
}

const Source* source_of_grid(const scene::Snapshot& world, std::size_t grid) {
    if (!world.provenance) {
        return nullptr;
    }
    return &*std::ranges::find_if(world.provenance->sources, [&](const Source& source) {
        return source.numbering.own_grid_count > 0 && source.numbering.first_grid == grid;
    });
}

bool is_own(const scene::Snapshot& world, const Source* source, std::size_t material) {
    const auto owns = [&](const Source& owner) {
        return material > owner.numbering.material_base &&
               material < owner.numbering.material_base + owner.part->materials.size();
    };
    return material < world.materials.size() &&
           (source == nullptr || owns(*source) ||
            std::ranges::none_of(world.provenance->sources, owns));
}

bool look_alike(const scene::Material& one, const scene::Material& other) {
    const auto values_of = [](const scene::Material& material) {
        const float gloss = material.metallic + material.specular + material.transmission;
        const float has_gloss = gloss > 0.0F ? 1.0F : 0.0F;
        const float has_interior = material.transmission > 0.0F ? 1.0F : 0.0F;
        return std::array{material.base_color,
                          material.emission,
                          glm::vec3(material.metallic, material.specular, material.transmission),
                          glm::vec3(material.roughness, material.ior, 0.0F) * has_gloss,
                          material.specular_color * has_gloss,
                          material.absorption * has_interior,
                          material.scattering * has_interior,
                          material.scattering * material.anisotropy * has_interior,
                          glm::vec3(1.0F, material.clearcoat_roughness, 0.0F) * material.clearcoat,
                          material.sheen_color,
                          material.sheen_color * material.sheen_roughness};
    };
    const auto is_near = [](const glm::vec3& a, const glm::vec3& b) {
        return sum(glm::abs(a - b)) <= 1e-5F * sum(glm::abs(a));
    };
    return one.unlit == other.unlit &&
           std::ranges::equal(values_of(one), values_of(other), is_near);
}

} // namespace luxel::io::save
