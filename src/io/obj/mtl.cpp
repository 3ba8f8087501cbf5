#include "io/obj/mtl.hpp"

#include "core/light_limits.hpp"
#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace luxel::io::obj {
namespace {

using scene::Material;
using scene::TextureSlot;
using Image = MtlTextures::Image;

constexpr glm::vec3 black{0.0F};
constexpr glm::vec3 white{1.0F};

/// Older exporters write the encoding of Windows.
std::string as_utf8(const std::string& name) {
    return to_utf8(name, "UTF-8") ? name : to_utf8(name, "WINDOWS-1252").value_or(name);
}

float factor(float value) {
    return std::clamp(value, 0.0F, 1.0F);
}

glm::vec3 color(const StoredMaterial& stored, std::string_view keyword) {
    return glm::clamp(stored.color(keyword).value_or(black), black, white);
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

void read_illumination(Material& material, const StoredMaterial& stored) {
    constexpr float plastic = 2.0F;
    const float model = std::trunc(stored.number("illum").value_or(plastic));
    const glm::vec3 highlight = color(stored, "ks");
    const float ior = stored.number("ni").value_or(material.ior);
    const bool refracts = ior > 1.0F;
    if (refracts) {
        material.ior = std::min<float>(ior, scene::highest_ior);
    }
    // Maya marks every material as glass of index 1.
    if ((model == 4.0F || model == 6.0F || model == 7.0F) && refracts) {
        material.base_color = hue(color(stored, "tf"));
        material.transmission = 1.0F;
        material.specular = 1.0F;
        material.roughness = 0.0F;
    } else if ((model == 3.0F || model == 5.0F) && highlight != black && !stored.number("pm")) {
        material.base_color = highlight;
        material.metallic = 1.0F;
        material.roughness = 0.0F;
    } else if (model >= plastic) {
        // Exporters write 0.5 for an ordinary dielectric.
        material.specular = factor(2.0F * brightest(highlight));
        material.specular_color = hue(highlight);
        material.roughness = roughness_of_exponent(stored.number("ns").value_or(1.0F));
    }
}

void read_physical_keys(Material& material, const StoredMaterial& stored) {
    const auto unless_mapped = [&](std::string_view number, std::string_view map) {
        return stored.map(map) != nullptr ? 1.0F : stored.number(number);
    };
    if (const std::optional<float> roughness = unless_mapped("pr", "map_pr")) {
        material.roughness = factor(*roughness);
        material.specular = stored.color("ks") ? material.specular : 1.0F;
    }
    material.metallic = factor(unless_mapped("pm", "map_pm").value_or(material.metallic));
    constexpr float sheen_roughness = 0.5F;
    if (const float sheen = stored.number("ps").value_or(0.0F); sheen > 0.0F) {
        material.sheen_color = glm::vec3(factor(sheen));
        material.sheen_roughness = sheen_roughness;
    }
    material.clearcoat = factor(stored.number("pc").value_or(0.0F));
    material.clearcoat_roughness = factor(stored.number("pcr").value_or(0.0F));
}

/// Adds one material's maps.
class MapReader {
public:
    MapReader(const StoredMaterial& stored, MtlTextures& textures)
        : stored_(&stored), textures_(&textures) {}

    void read_color_and_alpha(Material& material) const {
        const Image diffuse = image("map_kd");
        const Image cover = image("map_d");
        if (!diffuse.texture && !cover.texture) {
            return;
        }
        Channels channels = channels_of(diffuse.texture);
        if (cover.texture) {
            channels.back() = scalar("map_d", cover.has_transparency ? alpha_channel : 0);
        }
        if (cover.texture || diffuse.has_transparency) {
            material.alpha_mode = scene::AlphaMode::blend;
        }
        material.textures[TextureSlot::base_color] =
            use(channels, diffuse.texture ? "map_kd" : "map_d");
    }

    void read_gloss(Material& material) const {
        const ChannelSource rough = scalar("map_pr");
        const ChannelSource metal = scalar("map_pm");
        if (rough.image || metal.image) {
            material.textures[TextureSlot::metallic_roughness] =
                use({{{}, rough, metal, {}}}, rough.image ? "map_pr" : "map_pm");
        }
        if (const SharedTexture highlight = image("map_ks").texture) {
            material.textures[TextureSlot::specular_color] = use(channels_of(highlight), "map_ks");
        }
    }

    void read_emission(Material& material) const {
        if (const SharedTexture glow = image("map_ke").texture) {
            material.emission = material.emission == black ? white : material.emission;
            material.textures[TextureSlot::emission] = use(channels_of(glow), "map_ke");
        }
    }

    /// Exporters write normal maps as bump maps too.
    void read_normals(Material& material) const {
        const std::string_view keyword = stored_->map("norm") != nullptr ? "norm" : "bump";
        const Image map = image(keyword);
        if (keyword == "bump" && map.is_grey) {
            warn(in_quotes(stored_->map(keyword)->file) +
                 " is a height map, and only normal maps are shaded");
        } else if (map.texture) {
            material.textures[TextureSlot::normal] = use(channels_of(map.texture), keyword);
            material.normal_scale = stored_->map(keyword)->bump_scale;
        }
    }

private:
    [[nodiscard]] Image image(std::string_view keyword) const {
        return textures_->image(stored_->map(keyword));
    }

    /// The `usual` channel, unless the map names another.
    [[nodiscard]] ChannelSource scalar(std::string_view keyword, std::size_t usual = 0) const {
        const StoredMap* map = stored_->map(keyword);
        return {textures_->image(map).texture, map != nullptr ? map->channel.value_or(usual) : 0};
    }

    /// With the options of the map at `keyword`.
    [[nodiscard]] scene::TextureUse use(const Channels& channels, std::string_view keyword) const {
        const StoredMap& map = *stored_->map(keyword);
        const scene::Wrap wrap = map.clamps ? scene::Wrap::clamp : scene::Wrap::repeat;
        return {.texture = textures_->pack(channels),
                .wrap_u = wrap,
                .wrap_v = wrap,
                .transform = {map.scale.x, 0.0F, 0.0F, map.scale.y, map.offset.x,
                              1.0F - map.scale.y - map.offset.y}};
    }

    const StoredMaterial* stored_;
    MtlTextures* textures_;
};

} // namespace

Material convert_material(const StoredMaterial& stored, MtlTextures& textures) {
    Material material{.emission = glm::max(stored.color("ke").value_or(black), black),
                      .name = short_name(as_utf8(stored.name))};
    if (brightest(material.emission) > brightest_light) {
        throw InputError(fmt::format("the Ke of {} is above the limit of {:g}",
                                     in_quotes(stored.name), brightest_light));
    }
    if (stored.map("map_kd") != nullptr && color(stored, "kd") == black) {
        material.base_color = white;
    } else if (stored.color("kd")) {
        material.base_color = color(stored, "kd");
    }
    read_illumination(material, stored);
    read_physical_keys(material, stored);
    // In glass, `d` only repeats that it is clear.
    const float coverage = stored.number("d").value_or(1.0F - stored.number("tr").value_or(0.0F));
    if (coverage < 1.0F && material.transmission == 0.0F) {
        if (coverage <= 0.0F) {
            warn(in_quotes(stored.name) + " is invisible: its d is 0, or its Tr is 1");
        }
        material.alpha = factor(coverage);
        material.alpha_mode = scene::AlphaMode::blend;
    }

    const MapReader maps(stored, textures);
    maps.read_color_and_alpha(material);
    maps.read_gloss(material);
    maps.read_emission(material);
    maps.read_normals(material);
    material.double_sided = material.emission == black;
    return material;
}

} // namespace luxel::io::obj
