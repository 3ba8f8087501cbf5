#include "io/gltf/materials.hpp"

#include "core/light_limits.hpp"
#include "io/limits.hpp"
#include "scene/mesh.hpp"

#include <fmt/core.h>
#include <glm/glm.hpp>

#include <algorithm>
#include <limits>

namespace luxel::io::gltf {
namespace {

using scene::TextureSlot;

constexpr std::size_t max_uv_sets = std::tuple_size_v<decltype(scene::Primitive::uv_sets)>;
/// So high that a dielectric reflects its specular colour head on. glTF writes it as 0.
constexpr float boundless_ior = 1000.0F;

/// Exporters' rounding leaves factors a little out of range.
float fraction(const JsonValue& factor, double fallback) {
    return static_cast<float>(std::clamp(factor.number(fallback), 0.0, 1.0));
}

template <typename Vector> Vector fractions(const JsonValue& factor, Vector fallback) {
    return glm::clamp(factor.vector(fallback), 0.0F, 1.0F);
}

scene::AlphaMode alpha_mode_of(const JsonValue& mode) {
    const std::string_view name = mode.text("OPAQUE");
    if (name == "MASK") {
        return scene::AlphaMode::mask;
    }
    if (name == "BLEND") {
        return scene::AlphaMode::blend;
    }
    if (name != "OPAQUE") {
        mode.fail(in_quotes(name) + " is not OPAQUE, MASK or BLEND");
    }
    return scene::AlphaMode::opaque;
}

class Conversion {
public:
    Conversion(JsonValue json, Textures& textures) : json_(std::move(json)), textures_(&textures) {
        material.double_sided = json_["doubleSided"].flag(false);
        material.alpha_mode = alpha_mode_of(json_["alphaMode"]);
        material.alpha_cutoff = static_cast<float>(json_["alphaCutoff"].number(0.5));

        const JsonValue core = json_["pbrMetallicRoughness"];
        if (extension("unlit")) {
            material.unlit = true;
            read_base_color(core["baseColorFactor"], core["baseColorTexture"]);
            return;
        }
        if (const JsonValue legacy = extension("pbrSpecularGlossiness")) {
            read_specular_glossiness(legacy);
        } else {
            read_metallic_roughness(core);
            read_dielectric();
        }
        material.normal_scale = read_normal_map(TextureSlot::normal, json_["normalTexture"]);
        read_emission();
        read_transmission();
        read_clearcoat();
        read_sheen();
    }

    scene::Material material;
    std::vector<std::uint64_t> uv_sources;
    double thickness = 0.0;

private:
    [[nodiscard]] JsonValue extension(std::string_view name) const {
        return json_["extensions"][fmt::format("KHR_materials_{}", name)];
    }

    void read_texture(TextureSlot slot, const JsonValue& info,
                      std::optional<float> glossiness = {}) {
        std::optional<scene::TextureUse> use =
            info ? textures_->use(info, glossiness) : std::nullopt;
        if (!use) {
            return;
        }
        const std::uint64_t source = uv_source_of(info);
        const std::size_t set = std::ranges::find(uv_sources, source) - uv_sources.begin();
        if (set == max_uv_sets) {
            info.fail(fmt::format("the limit is {} UV sets in one material", max_uv_sets));
        }
        if (set == uv_sources.size()) {
            uv_sources.push_back(source);
        }
        use->uv_set = static_cast<std::uint8_t>(set);
        material.textures[slot] = *use;
    }

    /// Returns its scale.
    float read_normal_map(TextureSlot slot, const JsonValue& info) {
        read_texture(slot, info);
        return static_cast<float>(info["scale"].number(1.0));
    }

    void read_base_color(const JsonValue& factor, const JsonValue& texture) {
        const glm::vec4 color = fractions(factor, glm::vec4(1.0F));
        material.base_color = color;
        material.alpha = color.a;
        read_texture(TextureSlot::base_color, texture);
    }

    void read_metallic_roughness(const JsonValue& core) {
        read_base_color(core["baseColorFactor"], core["baseColorTexture"]);
        material.metallic = fraction(core["metallicFactor"], 1.0);
        material.roughness = fraction(core["roughnessFactor"], 1.0);
        read_texture(TextureSlot::metallic_roughness, core["metallicRoughnessTexture"]);
    }

    void read_dielectric() {
        const auto ior = static_cast<float>(extension("ior")["ior"].number(1.5));
        material.ior = ior == 0.0F ? boundless_ior : std::clamp(ior, 1.0F, boundless_ior);
        const JsonValue specular = extension("specular");
        material.specular = fraction(specular["specularFactor"], 1.0);
        material.specular_color =
            glm::max(specular["specularColorFactor"].vector(glm::vec3(1.0F)), 0.0F);
        read_texture(TextureSlot::specular, specular["specularTexture"]);
        read_texture(TextureSlot::specular_color, specular["specularColorTexture"]);
    }

    /// That model is a dielectric whose reflectance is given outright, so no guess at what is metal
    /// is needed, and each texture keeps its own size and coordinates.
    void read_specular_glossiness(const JsonValue& legacy) {
        read_base_color(legacy["diffuseFactor"], legacy["diffuseTexture"]);
        material.ior = boundless_ior;
        material.specular = 1.0F;
        material.specular_color = fractions(legacy["specularFactor"], glm::vec3(1.0F));
        const float glossiness = fraction(legacy["glossinessFactor"], 1.0);
        const JsonValue texture = legacy["specularGlossinessTexture"];
        read_texture(TextureSlot::specular_color, texture);
        read_texture(TextureSlot::metallic_roughness, texture, glossiness);
        material.roughness =
            material.textures.contains(TextureSlot::metallic_roughness) ? 1.0F : 1.0F - glossiness;
    }

    void read_emission() {
        const JsonValue strength = extension("emissive_strength")["emissiveStrength"];
        // Files from before the strength extension go above 1 in the factor.
        material.emission = glm::max(json_["emissiveFactor"].vector(glm::vec3(0.0F)), 0.0F) *
                            static_cast<float>(std::max(strength.number(1.0), 0.0));
        if (glm::any(glm::greaterThan(material.emission, glm::vec3(brightest_light)))) {
            json_.fail(fmt::format("its emission is above the limit of {:g}", brightest_light));
        }
        read_texture(TextureSlot::emission, json_["emissiveTexture"]);
    }

    void read_transmission() {
        const JsonValue transmission = extension("transmission");
        material.transmission = fraction(transmission["transmissionFactor"], 0.0);
        if (material.transmission == 0.0F) {
            return;
        }
        read_texture(TextureSlot::transmission, transmission["transmissionTexture"]);
        const JsonValue volume = extension("volume");
        thickness = volume["thicknessFactor"].number(0.0);
        material.thin = thickness <= 0.0;
        const double distance = volume["attenuationDistance"].number(0.0);
        if (!material.thin && distance > 0.0) {
            // The floors keep the coefficient finite.
            constexpr double least = 1e-9;
            const glm::dvec3 color = fractions(volume["attenuationColor"], glm::vec3(1.0F));
            material.absorption = -glm::log(glm::max(color, least)) / std::max(distance, least);
        }
    }

    void read_clearcoat() {
        const JsonValue coat = extension("clearcoat");
        material.clearcoat = fraction(coat["clearcoatFactor"], 0.0);
        material.clearcoat_roughness = fraction(coat["clearcoatRoughnessFactor"], 0.0);
        read_texture(TextureSlot::clearcoat, coat["clearcoatTexture"]);
        read_texture(TextureSlot::clearcoat_roughness, coat["clearcoatRoughnessTexture"]);
        material.clearcoat_normal_scale =
            read_normal_map(TextureSlot::clearcoat_normal, coat["clearcoatNormalTexture"]);
    }

    void read_sheen() {
        const JsonValue sheen = extension("sheen");
        material.sheen_color = fractions(sheen["sheenColorFactor"], glm::vec3(0.0F));
        material.sheen_roughness = fraction(sheen["sheenRoughnessFactor"], 0.0);
        read_texture(TextureSlot::sheen_color, sheen["sheenColorTexture"]);
        read_texture(TextureSlot::sheen_roughness, sheen["sheenRoughnessTexture"]);
    }

    JsonValue json_;
    Textures* textures_;
};

} // namespace

const MaterialUse& Materials::use(const JsonValue& reference) {
    const JsonValue array = (*document_)["materials"];
    // The item past the end is absent, so it has every default.
    const std::size_t index = reference ? index_in(array, reference) : array.size();
    if (const auto known = uses_.find(index); known != uses_.end()) {
        return known->second;
    }
    constexpr std::size_t most = std::numeric_limits<scene::MaterialId>::max();
    if (materials_.size() > most) {
        array.fail(fmt::format("those in use are past the limit of {}", most));
    }
    Conversion conversion(array.item(index), *textures_);
    conversion.material.name =
        short_name(array.item(index)["name"].text(reference ? std::to_string(index) : "default"));
    const auto id = static_cast<scene::MaterialId>(materials_.size());
    materials_.push_back(std::move(conversion.material));
    thicknesses_.push_back(conversion.thickness);
    return uses_[index] = {id, std::move(conversion.uv_sources)};
}

scene::Material Materials::as_sheet(scene::MaterialId glass) const {
    scene::Material sheet = materials_[glass];
    sheet.base_color *= glm::exp(-glm::dvec3(sheet.absorption) * thicknesses_[glass]);
    sheet.absorption = glm::vec3(0.0F);
    sheet.thin = true;
    // A solid is seen from within too.
    sheet.double_sided = true;
    return sheet;
}

} // namespace luxel::io::gltf
