#include "io/scene_file/material_edit.hpp"

#include "core/digest.hpp"
#include "core/light_limits.hpp"

#include <algorithm>

namespace luxel::io::scene_file {
namespace {

using scene::AlphaMode;
using scene::Material;

constexpr Range coefficient{0.0, scene::densest_interior};
constexpr Range normal_scale{-100.0, 100.0};

constexpr auto properties = std::to_array<MaterialProperty>({
    {"base_color", &Material::base_color},
    {"emission", &Material::emission, {0.0, brightest_light}},
    {"metallic", &Material::metallic},
    {"roughness", &Material::roughness},
    {"specular", &Material::specular},
    {"specular_color", &Material::specular_color},
    {"ior", &Material::ior, {1.0, scene::highest_ior}},
    {"transmission", &Material::transmission},
    {"absorption", &Material::absorption, coefficient},
    {"scattering", &Material::scattering, coefficient},
    {"anisotropy", &Material::anisotropy, {-scene::most_anisotropy, scene::most_anisotropy}},
    {"clearcoat", &Material::clearcoat},
    {"clearcoat_roughness", &Material::clearcoat_roughness},
    {"clearcoat_normal_scale", &Material::clearcoat_normal_scale, normal_scale},
    {"sheen_color", &Material::sheen_color},
    {"sheen_roughness", &Material::sheen_roughness},
    {"unlit", &Material::unlit},
    {"thin", &Material::thin},
    {"double_sided", &Material::double_sided},
    {"alpha_mode", &Material::alpha_mode},
    {"alpha", &Material::alpha},
    {"alpha_cutoff", &Material::alpha_cutoff},
    {"normal_scale", &Material::normal_scale, normal_scale},
});

void read(const Field& field, Range range, float& value) {
    value = static_cast<float>(field.number(range));
}

void read(const Field& field, Range range, glm::vec3& value) {
    value = field.triple(range);
}

void read(const Field& field, Range /*range*/, bool& value) {
    value = field.flag();
}

void read(const Field& field, Range /*range*/, AlphaMode& value) {
    value = field.choice<alpha_mode_names>();
}

} // namespace

std::span<const MaterialProperty> material_properties() {
    return properties;
}

const MaterialProperty& material_property(std::string_view key) {
    return *std::ranges::find(properties, key, &MaterialProperty::key);
}

MaterialEdit read_material_edit(const Field& field, std::vector<std::string_view> other_keys) {
    std::ranges::transform(properties, std::back_inserter(other_keys), &MaterialProperty::key);
    field.allow_keys(other_keys);
    MaterialEdit edit;
    for (const MaterialProperty& property : properties) {
        if (const std::optional<Field> value = field.find(property.key)) {
            std::visit([&](auto member) { read(*value, property.range, edit.values.*member); },
                       property.member);
            edit.properties.push_back(&property);
        }
    }
    return edit;
}

std::vector<MaterialEdit> read_material_edits(const Field& field) {
    std::vector<MaterialEdit> edits;
    for (const auto& [name, values] : field.members()) {
        edits.emplace_back(read_material_edit(values)).material = name;
    }
    return edits;
}

std::vector<MaterialEdit> read_asset_material_edits(const Field& field) {
    if (!field.is_list()) {
        return read_material_edits(field);
    }
    std::vector<MaterialEdit> edits;
    for (const Field& item : field.items()) {
        MaterialEdit& edit = edits.emplace_back(read_material_edit(item, {"number", "name"}));
        edit.number = item.at("number").count({.least = 1.0});
        edit.new_name = item.get("name", &Field::text);
    }
    return edits;
}

void apply(const MaterialEdit& edit, Material& material) {
    material.name = edit.new_name.value_or(material.name);
    for (const MaterialProperty* property : edit.properties) {
        std::visit([&](auto member) { material.*member = edit.values.*member; }, property->member);
    }
}

void apply(std::span<const MaterialEdit> edits, std::span<Material> materials) {
    if (!edits.empty() && edits.front().number) {
        for (const MaterialEdit& edit : edits) {
            apply(edit, materials[edit.number.value_or(0)]);
        }
        return;
    }
    for (Material& material : materials.subspan(1)) {
        const auto edit =
            std::ranges::lower_bound(edits, material.name, {}, &MaterialEdit::material);
        if (edit != edits.end() && edit->material == material.name) {
            apply(*edit, material);
        }
    }
}

std::size_t hash_of(std::span<const MaterialEdit> edits) {
    Digest digest;
    for (const MaterialEdit& edit : edits) {
        digest.add_bytes(std::as_bytes(std::span(edit.material)));
        digest.add(edit.number);
        const std::string name = edit.new_name.value_or("");
        digest.add_bytes(std::as_bytes(std::span(name)));
        for (const MaterialProperty* property : edit.properties) {
            std::visit([&](auto member) { digest.add(edit.values.*member); }, property->member);
        }
    }
    return digest.value();
}

} // namespace luxel::io::scene_file
