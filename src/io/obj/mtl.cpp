#include "io/obj/mtl.hpp"

#include "io/error_context.hpp"
#include "io/obj/tidy.hpp"
#include "io/side_files.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace luxel::io::obj {
namespace {

using scene::Material;
using scene::TextureSlot;
using Stored = tinyobj::material_t;

constexpr glm::vec3 black{0.0F};
constexpr glm::vec3 white{1.0F};

bool gives(const Stored& stored, std::string_view keyword) {
    return stored.unknown_parameter.contains(fmt::format("{}{}", given_mark, keyword));
}

float factor(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

glm::vec3 color(const float* channels) {
    return glm::clamp(glm::make_vec3(channels), black, white);
}

float brightest(const glm::vec3& color) {
    return std::max({color.r, color.g, color.b});
}

glm::vec3 hue(const glm::vec3& color) {
    return color == black ? white : color / brightest(color);
}

/// A Phong exponent n has the highlight of a microfacet α² = 2 / (n + 2) (Walter et al. 2007).
float roughness_of_exponent(float exponent) {
    return std::pow(2.0F / (std::max(exponent, 0.0F) + 2.0F), 0.25F);
}

void read_illumination(Material& material, const Stored& stored) {
    constexpr int plastic = 2;
    const int model = gives(stored, "illum") ? stored.illum : plastic;
    const glm::vec3 highlight = color(stored.specular);
    const bool refracts = !gives(stored, "Ni") || stored.ior > 1.0F;
    if (gives(stored, "Ni") && refracts) {
        material.ior = stored.ior;
    }
    // Maya marks every material as glass of index 1.
    if ((model == 4 || model == 6 || model == 7) && refracts) {
        material.base_color = hue(color(stored.transmittance));
        material.transmission = 1.0F;
        material.specular = 1.0F;
        material.roughness = 0.0F;
    } else if ((model == 3 || model == 5) && highlight != black && !gives(stored, "Pm")) {
        material.base_color = highlight;
        material.metallic = 1.0F;
        material.roughness = 0.0F;
    } else if (model >= plastic) {
        // Exporters write 0.5 for an ordinary dielectric.
        material.specular = factor(2.0F * brightest(highlight));
        material.specular_color = hue(highlight);
        material.roughness = roughness_of_exponent(stored.shininess);
    }
}

void read_physical_keys(Material& material, const Stored& stored) {
    if (gives(stored, "Pr") || gives(stored, "map_Pr")) {
        material.roughness = gives(stored, "map_Pr") ? 1.0F : factor(stored.roughness);
        material.specular = gives(stored, "Ks") ? material.specular : 1.0F;
    }
    if (gives(stored, "Pm") || gives(stored, "map_Pm")) {
        material.metallic = gives(stored, "map_Pm") ? 1.0F : factor(stored.metallic);
    }
    constexpr float sheen_roughness = 0.5F;
    if (stored.sheen > 0.0F) {
        material.sheen_color = glm::vec3(factor(stored.sheen));
        material.sheen_roughness = sheen_roughness;
    }
    material.clearcoat = factor(stored.clearcoat_thickness);
    material.clearcoat_roughness = factor(stored.clearcoat_roughness);
}

/// Adds one material's maps.
class MapReader {
public:
    MapReader(const Stored& stored, const std::filesystem::path& mtl_file, MtlTextures& textures)
        : stored_(&stored), mtl_file_(&mtl_file), textures_(&textures) {}

    void read_color_and_alpha(Material& material) const {
        const SharedTexture diffuse = image(stored_->diffuse_texname);
        const SharedTexture cover = image(stored_->alpha_texname);
        if (!diffuse && !cover) {
            return;
        }
        Channels channels = channels_of(diffuse);
        if (cover) {
            channels.back() = {cover, has_transparency(*cover) ? alpha_channel : 0};
        }
        if (cover || has_transparency(*diffuse)) {
            material.alpha_mode = scene::AlphaMode::blend;
        }
        material.textures[TextureSlot::base_color] =
            use(channels, diffuse ? stored_->diffuse_texopt : stored_->alpha_texopt);
    }

    void read_gloss(Material& material) const {
        const SharedTexture rough = image(stored_->roughness_texname);
        const SharedTexture metal = image(stored_->metallic_texname);
        if (rough || metal) {
            material.textures[TextureSlot::metallic_roughness] =
                use({{{}, {rough, 0}, {metal, 0}, {}}},
                    rough ? stored_->roughness_texopt : stored_->metallic_texopt);
        }
        if (const SharedTexture highlight = image(stored_->specular_texname)) {
            material.textures[TextureSlot::specular_color] =
                use(channels_of(highlight), stored_->specular_texopt);
        }
    }

    void read_emission(Material& material) const {
        if (const SharedTexture glow = image(stored_->emissive_texname)) {
            material.emission = material.emission == black ? white : material.emission;
            material.textures[TextureSlot::emission] =
                use(channels_of(glow), stored_->emissive_texopt);
        }
    }

    /// Exporters write normal maps as bump maps too.
    void read_normals(Material& material) const {
        const bool as_bump = stored_->normal_texname.empty();
        const SharedTexture map = image(as_bump ? stored_->bump_texname : stored_->normal_texname);
        if (map && as_bump && is_grey(*map)) {
            warn(fmt::format("{:?} is a height map, and only normal maps are shaded",
                             stored_->bump_texname));
        } else if (map) {
            const auto& options = as_bump ? stored_->bump_texopt : stored_->normal_texopt;
            material.textures[TextureSlot::normal] = use(channels_of(map), options);
            material.normal_scale = options.bump_multiplier;
        }
    }

private:
    [[nodiscard]] SharedTexture image(const std::string& name) const {
        return textures_->image(*mtl_file_, name);
    }

    /// The options' scale and offset are for a V that runs upwards.
    [[nodiscard]] scene::TextureUse use(const Channels& channels,
                                        const tinyobj::texture_option_t& options) const {
        const glm::vec2 scale = glm::make_vec2(options.scale);
        const glm::vec2 offset = glm::make_vec2(options.origin_offset);
        const scene::Wrap wrap = options.clamp ? scene::Wrap::clamp : scene::Wrap::repeat;
        return {.texture = textures_->pack(channels),
                .wrap_u = wrap,
                .wrap_v = wrap,
                .transform = {scale.x, 0.0F, 0.0F, scale.y, offset.x, 1.0F - scale.y - offset.y}};
    }

    const Stored* stored_;
    const std::filesystem::path* mtl_file_;
    MtlTextures* textures_;
};

} // namespace

Material convert_material(const Stored& stored, const std::filesystem::path& mtl_file,
                          MtlTextures& textures) {
    Material material{.emission = glm::max(glm::make_vec3(stored.emission), black),
                      .name = percent_decoded(stored.name)};
    if (gives(stored, "Kd")) {
        material.base_color = color(stored.diffuse);
    }
    if (gives(stored, "map_Kd") && (!gives(stored, "Kd") || material.base_color == black)) {
        material.base_color = white;
    }
    read_illumination(material, stored);
    read_physical_keys(material, stored);
    // In glass, `d` only repeats that it is clear.
    if (stored.dissolve < 1.0F && material.transmission == 0.0F) {
        material.alpha = factor(stored.dissolve);
        material.alpha_mode = scene::AlphaMode::blend;
    }

    const MapReader maps(stored, mtl_file, textures);
    maps.read_color_and_alpha(material);
    maps.read_gloss(material);
    maps.read_emission(material);
    maps.read_normals(material);
    material.double_sided = material.emission == black;
    return material;
}

} // namespace luxel::io::obj
