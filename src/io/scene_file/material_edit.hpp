#pragma once

#include "io/scene_file/field.hpp"
#include "scene/material.hpp"

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace luxel::io::scene_file {

/// A part of a Material that a scene file can set.
struct MaterialProperty {
    std::string_view key;
    std::variant<float scene::Material::*, glm::vec3 scene::Material::*, bool scene::Material::*,
                 scene::AlphaMode scene::Material::*>
        member;
    Range range = zero_to_one;
};

[[nodiscard]] std::span<const MaterialProperty> material_properties();
/// There must be one with that key.
[[nodiscard]] const MaterialProperty& material_property(std::string_view key);

inline constexpr auto alpha_mode_names =
    std::to_array<Named<scene::AlphaMode>>({{"opaque", scene::AlphaMode::opaque},
                                            {"mask", scene::AlphaMode::mask},
                                            {"blend", scene::AlphaMode::blend}});

/// New values for some properties of every material of one name, or of the one of a number.
struct MaterialEdit {
    std::string material;
    std::optional<std::uint32_t> number;
    std::optional<std::string> new_name;
    std::vector<const MaterialProperty*> properties;
    scene::Material values;

    bool operator==(const MaterialEdit&) const = default;
};

/// From an object of properties, which may also have `other_keys`.
[[nodiscard]] MaterialEdit read_material_edit(const Field& field,
                                              std::vector<std::string_view> other_keys = {});
/// From an object whose keys are materials' names, in their order.
[[nodiscard]] std::vector<MaterialEdit> read_material_edits(const Field& field);
/// From that, or from a list whose items each have a "number".
[[nodiscard]] std::vector<MaterialEdit> read_asset_material_edits(const Field& field);

void apply(const MaterialEdit& edit, scene::Material& material);
/// `edits` are as they were read. `materials` is a snapshot's, with air first. It has each number;
/// names that it lacks are passed over.
void apply(std::span<const MaterialEdit> edits, std::span<scene::Material> materials);

[[nodiscard]] std::size_t hash_of(std::span<const MaterialEdit> edits);

} // namespace luxel::io::scene_file
