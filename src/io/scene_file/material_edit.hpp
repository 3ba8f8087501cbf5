#pragma once

#include "io/scene_file/field.hpp"
#include "scene/material.hpp"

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

/// New values for some properties of every material of one name.
struct MaterialEdit {
    std::string material;
    std::vector<const MaterialProperty*> properties;
    scene::Material values;

    bool operator==(const MaterialEdit&) const = default;
};

/// From an object whose keys are materials' names.
[[nodiscard]] std::vector<MaterialEdit> read_material_edits(const Field& field);

/// `materials` is a snapshot's, with air first. Names that it lacks are passed over.
void apply(std::span<const MaterialEdit> edits, std::span<scene::Material> materials);

} // namespace luxel::io::scene_file
