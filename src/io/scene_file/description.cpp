#include "io/scene_file/description.hpp"

#include "io/load.hpp"
#include "io/scene_file/choices.hpp"
#include "io/scene_file/values.hpp"
#include "luxel/file_kind.hpp"
#include "scene/terrain/terrain.hpp"

#include <fmt/core.h>
#include <glm/trigonometric.hpp>

namespace luxel::io::scene_file {
namespace {

constexpr Range zero_to_right_angle{0.0, 90.0};

constexpr auto view_names = std::to_array<Named<bool>>({{"framed", true}});

constexpr auto sun_names =
    std::to_array<Named<Sun>>({{"none", Sun{.irradiance = glm::vec3(0.0F)}}});

constexpr auto sky_names =
    std::to_array<Named<SkyModel>>({{"analytic", SkyModel::analytic}, {"none", SkyModel::uniform}});

std::vector<std::filesystem::path> read_files(const Field& field) {
    if (!field.is_list()) {
        return {field.text()};
    }
    std::vector<std::filesystem::path> files;
    for (const Field& item : field.items()) {
        if (kind_of(files.emplace_back(item.text())) != FileKind::vox) {
            item.refuse("only .vox files are joined");
        }
    }
    if (files.empty()) {
        field.refuse("expected at least one file");
    }
    return files;
}

Edit::Move read_move(const Field& field) {
    field.allow_keys({"index", "translation", "rotation", "scale", "matrix"});
    return {field.at("index").count(not_negative), read_transform(field)};
}

Placement read_placement(const Field& field) {
    field.allow_keys({"file", "built_in", "name", "translation", "rotation", "scale", "matrix",
                      "voxel_size", "frame", "time", "scene", "blocks", "materials", "instances",
                      "cameras", "side", "changes"});
    refuse_together(field, "file", {"built_in"});
    const std::optional<BuiltIn> built_in = field.get("built_in", &Field::choice<built_in_names>);
    if (field.find("side") && built_in != BuiltIn::terrain) {
        field.at("side").refuse("only the built-in terrain has one");
    }
    return {
        .files = built_in ? std::vector<std::filesystem::path>() : read_files(field.at("file")),
        .built_in = built_in,
        .changes = field.get("changes", &Field::text).value_or(""),
        .name = field.get("name", &Field::text).value_or(""),
        .options = {.voxel_size = field.get("voxel_size", &Field::number,
                                            Range{min_voxel_size, max_voxel_size}),
                    .frame = field.get("frame", &Field::count, not_negative),
                    .time = field.get("time", &Field::number, not_negative),
                    .gltf_scene = field.get("scene", read_index_or_name).value_or(""),
                    .block_table = field.get("blocks", &Field::text).value_or(""),
                    .terrain_side =
                        field.get("side", &Field::count,
                                  Range{scene::least_terrain_side, scene::greatest_terrain_side})},
        .world_from_asset = read_transform(field),
        .materials =
            field.get("materials", read_asset_material_edits).value_or(std::vector<MaterialEdit>()),
        .moves = field.list("instances", read_move),
        .brings_cameras = field.get("cameras", &Field::flag).value_or(true)};
}

void read_cone(const Field& field, PunctualLight& light) {
    const double outer = field.get("outer_angle", &Field::number, zero_to_right_angle)
                             .value_or(glm::degrees(light.outer_angle));
    const double inner =
        field.get("inner_angle", &Field::number, zero_to_right_angle).value_or(0.0);
    if (inner >= outer) {
        field.refuse("inner_angle must be less than outer_angle");
    }
    light.inner_angle = glm::radians(inner);
    light.outer_angle = glm::radians(outer);
}

PunctualLight read_light(const Field& field) {
    using Kind = PunctualLight::Kind;
    field.allow_keys({"type", "color", "intensity", "position", "direction", "inner_angle",
                      "outer_angle", "range"});
    PunctualLight light{.kind = field.at("type").choice<light_kind_names>()};
    const auto takes = [&](std::string_view key, bool has_use) {
        if (const std::optional<Field> value = field.find(key); value && !has_use) {
            value->refuse(
                fmt::format("a {} light has none", name_of(light.kind, light_kind_names)));
        }
        return has_use;
    };
    if (takes("position", light.kind != Kind::directional)) {
        light.position = field.at("position").point();
    }
    if (takes("direction", light.kind != Kind::point)) {
        light.direction = glm::normalize(field.at("direction").direction());
    }
    if (takes("range", light.kind != Kind::directional)) {
        light.range = field.get("range", &Field::number, not_negative).value_or(0.0);
    }
    takes("inner_angle", light.kind == Kind::spot);
    takes("outer_angle", light.kind == Kind::spot);
    read_cone(field, light);
    light.intensity = field.get("color", &Field::triple, zero_to_one).value_or(glm::dvec3(1.0)) *
                      field.get("intensity", &Field::number, light_range).value_or(1.0);
    return light;
}

Sun read_sun_or_none(const Field& field) {
    return field.is_text() ? field.choice<sun_names>() : read_sun(field, {});
}

Sky read_sky_settings(const Field& field) {
    if (field.is_text()) {
        const SkyModel model = field.choice<sky_names>();
        return {.model = model, .color = glm::vec3(model == SkyModel::analytic ? 1.0F : 0.0F)};
    }
    if (!field.is_object()) {
        return {.model = SkyModel::uniform, .color = field.triple(light_range)};
    }
    field.allow_keys({"file", "intensity", "rotation"});
    if (field.find("rotation") && !field.find("file")) {
        field.at("rotation").refuse("only a sky with a \"file\" turns");
    }
    return {.model = field.find("file") ? SkyModel::image : SkyModel::analytic,
            .color = field.get("intensity", &Field::triple, light_range).value_or(glm::dvec3(1.0)),
            .rotation_degrees = field.get("rotation", &Field::number, any_number).value_or(0.0)};
}

scene::Surroundings read_ground(const Field& field) {
    if (field.is_flag()) {
        return {.shows_ground = field.flag()};
    }
    if (!field.is_object()) {
        field.refuse("expected true, false or an object");
    }
    field.allow_keys({"height", "albedo"});
    return {.shows_ground = true,
            .ground_height = field.get("height", &Field::number, any_number),
            .ground_albedo = field.get("albedo", &Field::triple, zero_to_one)};
}

void read_choice(const Field& field, Range range, glm::uvec2& size) {
    const std::vector<Field> sides = field.items();
    if (sides.size() != 2) {
        field.refuse("expected a width and a height");
    }
    size = {sides[0].count(range), sides[1].count(range)};
}

void read_choice(const Field& field, Range range, std::uint32_t& value) {
    value = field.count(range);
}

void read_choice(const Field& field, Range range, float& value) {
    value = static_cast<float>(field.number(range));
}

void read_choice(const Field& field, Range /*range*/, bool& value) {
    value = field.flag();
}

template <typename Value, std::size_t Count>
void read_choice(const Field& field, const Names<Value, Count>& names, Value& value) {
    value = field.choice_among(names);
}

RenderChoices read_choices(const Field& field) {
    RenderChoices choices;
    std::vector<std::string_view> keys;
    for_each_choice(choices,
                    [&](const char* key, const auto&... /*rest*/) { keys.emplace_back(key); });
    field.allow_keys(keys);
    for_each_choice(choices, [&](const char* key, auto& choice, const auto& domain) {
        if (const std::optional<Field> value = field.find(key)) {
            read_choice(*value, domain, choice.emplace());
        }
    });
    return choices;
}

void check_version(const Field& root) {
    if (!root.is_object() || !root.find("version")) {
        root.refuse(fmt::format("a scene file is an object with \"version\": {}", newest_version));
    }
    const Field version = root.at("version");
    if (const std::uint32_t number = version.count({.least = 1.0}); number > newest_version) {
        version.refuse(fmt::format("{} needs a newer Luxel; this one reads up to version {}",
                                   number, newest_version));
    }
}

} // namespace

Description parse_description(std::string_view json) {
    const Field root = Field::parse(json);
    // A newer file's keys are unknown for a better reason than a slip.
    check_version(root);
    root.allow_keys({"version", "assets", "materials", "lights", "sun", "sky", "ground", "cameras",
                     "view", "render", "timeline"});

    Description description{
        .assets = root.list("assets", read_placement),
        .materials =
            root.get("materials", read_material_edits).value_or(std::vector<MaterialEdit>()),
        .lights = root.list("lights", read_light),
        .cameras =
            root.list("cameras", [](const Field& camera) { return read_camera(camera, {}); }),
        .surroundings = root.get("ground", read_ground).value_or(scene::Surroundings()),
        .choices = root.get("render", read_choices).value_or(RenderChoices()),
        .timeline = root.find("timeline")};
    if (const std::optional<Field> view = root.find("view"); view && view->is_text()) {
        description.is_framed = view->choice<view_names>();
    } else if (view) {
        description.view = read_camera(*view, {});
    } else if (!description.cameras.empty()) {
        description.view = description.cameras.front();
    }
    if (description.choices.background == Background::transparent && !root.find("ground")) {
        description.surroundings.shows_ground = false;
    }
    description.surroundings.sun = root.get("sun", read_sun_or_none);
    description.surroundings.sky = root.get("sky", read_sky_settings);
    if (const auto& sky = description.surroundings.sky; sky && sky->model == SkyModel::image) {
        description.sky_file = root.at("sky").at("file").text();
    }
    return description;
}

} // namespace luxel::io::scene_file
