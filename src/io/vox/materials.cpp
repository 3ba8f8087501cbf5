#include "io/vox/materials.hpp"

#include "core/color.hpp"

#include <algorithm>
#include <cmath>

namespace luxel::io::vox {
namespace {

using scene::Material;

constexpr float default_roughness = 0.1F;

/// The first of `keys` that is stored, from 0 to 1. The editor leaves out an amount of 0.
float amount(const Dict& stored, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (const auto value = stored.clamped(key, 0.0F, 1.0F)) {
            return *value;
        }
    }
    return 0.0F;
}

void read_gloss(Material& material, const Dict& stored) {
    material.roughness = stored.clamped("_rough", 0.0F, 1.0F).value_or(default_roughness);
    material.ior = stored.has("_ri")
                       ? *stored.clamped("_ri", 1.0F, max_ior)
                       : 1.0F + stored.clamped("_ior", 0.0F, max_ior - 1.0F).value_or(0.3F);
    // An ordinary dielectric, which is as much as `specular` can say, is _sp 1 or _spec 0.5.
    const double specular =
        stored.number("_sp").value_or(2.0 * stored.number("_spec").value_or(0.5));
    material.specular = static_cast<float>(std::clamp(specular, 0.0, 1.0));
}

/// Densities are optical depths across one voxel.
void read_interior(Material& material, const Dict& stored, float voxel_size) {
    enum class Medium : std::uint8_t { absorb, scatter, emit };
    const std::string_view name = stored.text("_media_type");
    const double number = stored.number("_media").value_or(0.0);
    Medium medium = Medium::absorb;
    if (name == "_emit" || number == 2.0) {
        medium = Medium::emit;
    } else if (name == "_scatter" || name == "_sss" || number != 0.0) {
        medium = Medium::scatter;
    }

    const float density =
        stored.clamped(stored.has("_d") ? "_d" : "_att", 0.0F, max_density).value_or(0.0F);
    material.absorption = (1.0F - material.base_color) * density / voxel_size;
    if (medium == Medium::scatter) {
        material.scattering = material.base_color * density / voxel_size;
        material.anisotropy =
            stored.clamped("_g", -scene::most_anisotropy, scene::most_anisotropy).value_or(0.0F);
    } else if (medium == Medium::emit) {
        material.emission = material.base_color * density;
    }
}

void read_material(Material& material, const Dict& stored, float voxel_size) {
    const std::string_view type = stored.text("_type");
    if (type == "_metal" || type == "_plastic") {
        read_gloss(material, stored);
        const bool plastic = type == "_plastic" || stored.flag("_plastic");
        material.metallic = plastic ? 0.0F : amount(stored, {"_metal", "_weight"});
    } else if (type == "_glass") {
        read_gloss(material, stored);
        material.specular = 1.0F;
        material.transmission = amount(stored, {"_trans", "_alpha", "_weight"});
    } else if (type == "_blend") {
        read_gloss(material, stored);
        material.metallic = amount(stored, {"_metal"});
        material.transmission = amount(stored, {"_trans", "_alpha"});
    } else if (type == "_emit") {
        const float flux = stored.clamped("_flux", 0.0F, max_flux).value_or(0.0F);
        material.emission =
            material.base_color * amount(stored, {"_emit", "_weight"}) * std::exp2(flux + 1.0F);
    } else if (type == "_media" || type == "_cloud") {
        material.transmission = 1.0F;
        material.ior = 1.0F;
        material.roughness = 0.0F;
    }
    if (material.transmission > 0.0F) {
        read_interior(material, stored, voxel_size);
        // The editor's default is meant as clear glass, and only smooth panes let the sun be aimed
        // at.
        material.roughness = material.roughness > default_roughness ? material.roughness : 0.0F;
    }
}

} // namespace

/// A 6×6×6 colour cube without black, then ramps of red, green, blue and grey.
Palette default_palette() {
    Palette palette{};
    std::size_t next = 0;
    for (int index = 0; index < 215; ++index) {
        const glm::ivec3 steps{index / 36, index / 6 % 6, index % 6};
        palette[next++] = glm::u8vec4(0xFF - (0x33 * steps), 0xFF);
    }
    for (const glm::ivec3& hue : {glm::ivec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}}) {
        for (const int level : {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11}) {
            palette[next++] = glm::u8vec4(hue * level, 0xFF);
        }
    }
    return palette;
}

Material material_of(const glm::u8vec4& color, const Dict& settings, double voxel_size) {
    Material material{.base_color = linear_from_srgb8(glm::vec3(color))};
    read_material(material, settings, static_cast<float>(voxel_size));
    return material;
}

std::vector<Material> materials_of(const File& file, double voxel_size) {
    std::vector<Material> materials;
    for (const glm::u8vec4& color : file.palette.value_or(default_palette())) {
        const auto index = static_cast<std::int32_t>(materials.size() + 1);
        const auto stored = file.materials.find(index);
        materials.push_back(material_of(
            color, stored != file.materials.end() ? stored->second : Dict(), voxel_size));
        materials.back().name = std::to_string(index);
    }
    return materials;
}

} // namespace luxel::io::vox
