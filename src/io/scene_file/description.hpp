#pragma once

#include "io/provenance.hpp"
#include "io/scene_file/field.hpp"
#include "io/scene_file/material_edit.hpp"
#include "luxel/scene.hpp"
#include "scene/punctual_light.hpp"
#include "scene/surroundings.hpp"

#include <glm/mat4x3.hpp>

#include <filesystem>
#include <optional>
#include <vector>

namespace luxel::io::scene_file {

inline constexpr std::uint32_t newest_version = 1;

inline constexpr auto light_kind_names = std::to_array<Named<PunctualLight::Kind>>({
    {"point", PunctualLight::Kind::point},
    {"spot", PunctualLight::Kind::spot},
    {"directional", PunctualLight::Kind::directional},
});

inline constexpr auto built_in_names = std::to_array<Named<BuiltIn>>(
    {{"street", BuiltIn::street}, {"blank", BuiltIn::blank}, {"terrain", BuiltIn::terrain}});

struct Placement {
    /// As written: absolute, or from the scene file's folder. Only .vox files come several at once.
    std::vector<std::filesystem::path> files;
    /// In place of a file.
    std::optional<BuiltIn> built_in;
    /// A file of chunks that replace the asset's, or empty.
    std::filesystem::path changes;
    std::string name;
    LoadOptions options;
    glm::dmat4x3 world_from_asset{1.0};
    std::vector<MaterialEdit> materials;
    /// Of instances by their numbers in the asset, to the world.
    std::vector<Edit::Move> moves;
    bool brings_cameras = true;
};

/// What a scene file says, before any file that it names is read.
struct Description {
    std::vector<Placement> assets;
    /// For every asset, ahead of a placement's own.
    std::vector<MaterialEdit> materials;
    std::vector<scene::PunctualLight> lights;
    std::vector<Camera> cameras;
    /// The opening view. Unless the scene `is_framed`, an asset's stands in for it.
    std::optional<Camera> view;
    bool is_framed = false;
    /// A sky of SkyModel::image has no image yet; it is in `sky_file`.
    scene::Surroundings surroundings;
    std::filesystem::path sky_file;
    RenderChoices choices;
    /// Still unread, since it names the assets' instances and materials.
    std::optional<Field> timeline;
};

/// Throws an InputError that names the key's path and the cause.
[[nodiscard]] Description parse_description(std::string_view json);

} // namespace luxel::io::scene_file
