#include "io/scene_file/description.hpp"

#include "core/light_limits.hpp"
#include "io/gltf/transforms.hpp"
#include "io/load.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

namespace luxel::io::scene_file {
namespace {

using scene::PunctualLight;

constexpr Range light_range{0.0, brightest_light};
constexpr Range zero_to_right_angle{0.0, 90.0};

constexpr auto light_kind_names = std::to_array<Named<PunctualLight::Kind>>({
    {"point", PunctualLight::Kind::point},
    {"spot", PunctualLight::Kind::spot},
    {"directional", PunctualLight::Kind::directional},
});

constexpr auto sun_names =
    std::to_array<Named<Sun>>({{"none", Sun{.irradiance = glm::vec3(0.0F)}}});

constexpr auto sky_names =
    std::to_array<Named<SkyModel>>({{"analytic", SkyModel::analytic}, {"none", SkyModel::uniform}});

void refuse_together(const Field& field, std::string_view key,
                     std::initializer_list<std::string_view> others) {
    for (const std::string_view other : others) {
        if (field.find(key) && field.find(other)) {
            field.refuse(fmt::format("give \"{}\" or \"{}\", not both", key, other));
        }
    }
}

/// Degrees about X, then Y, then Z; or a quaternion, as in glTF.
glm::dvec4 read_rotation(const Field& field) {
    if (field.items().size() == 4) {
        const glm::dvec4 xyzw = glm::make_vec4(field.numbers(4, any_number).data());
        if (!std::isnormal(glm::length(xyzw))) {
            field.refuse("a quaternion must not be zero");
        }
        return xyzw;
    }
    const glm::dquat turn(glm::radians(field.point()));
    return {turn.x, turn.y, turn.z, turn.w};
}

glm::dmat4 read_matrix(const Field& field) {
    const glm::dmat4 matrix = glm::make_mat4(field.numbers(16, any_number).data());
    if (glm::transpose(matrix)[3] != glm::dvec4(0.0, 0.0, 0.0, 1.0)) {
        field.refuse("the last row must be 0, 0, 0, 1; list the numbers column by column");
    }
    return matrix;
}

glm::dmat4x3 read_transform(const Field& field) {
    refuse_together(field, "matrix", {"translation", "rotation", "scale"});
    gltf::Trs parts;
    parts.translation = field.get("translation", &Field::point).value_or(parts.translation);
    parts.rotation = field.get("rotation", read_rotation).value_or(parts.rotation);
    parts.scale = field.get("scale", &Field::triple, any_number).value_or(parts.scale);
    const glm::dmat4 matrix = field.get("matrix", read_matrix).value_or(parts.matrix());
    if (!is_invertible(matrix)) {
        field.refuse("its scale or matrix flattens it");
    }
    return glm::dmat4x3(matrix);
}

std::string read_index_or_name(const Field& field) {
    return field.is_number() ? std::to_string(field.count(not_negative)) : field.text();
}

std::vector<MaterialEdit> read_materials(const Field& owner) {
    return owner.get("materials", read_material_edits).value_or(std::vector<MaterialEdit>());
}

Placement read_placement(const Field& field) {
    field.allow_keys({"file", "name", "translation", "rotation", "scale", "matrix", "voxel_size",
                      "frame", "time", "scene", "materials"});
    return {.file = field.at("file").text(),
            .name = field.get("name", &Field::text).value_or(""),
            .options = {.voxel_size = field.get("voxel_size", &Field::number,
                                                Range{min_voxel_size, max_voxel_size}),
                        .frame = field.get("frame", &Field::count, not_negative),
                        .time = field.get("time", &Field::number, not_negative),
                        .gltf_scene = field.get("scene", read_index_or_name).value_or("")},
            .world_from_asset = read_transform(field),
            .materials = read_materials(field)};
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
    field.allow_keys(
        {"type", "color", "intensity", "position", "direction", "inner_angle", "outer_angle"});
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
    takes("inner_angle", light.kind == Kind::spot);
    takes("outer_angle", light.kind == Kind::spot);
    read_cone(field, light);
    light.intensity = field.get("color", &Field::triple, zero_to_one).value_or(glm::dvec3(1.0)) *
                      field.get("intensity", &Field::number, light_range).value_or(1.0);
    return light;
}

Camera read_camera(const Field& field) {
    field.allow_keys({"name", "eye", "look_at", "up", "fov", "height", "aperture", "focus"});
    refuse_together(field, "fov", {"height"});
    const Camera usual;
    Camera camera{
        .name = field.get("name", &Field::text).value_or(""),
        .eye = field.at("eye").point(),
        .look_at = field.at("look_at").point(),
        .up = field.get("up", &Field::direction).value_or(usual.up),
        .projection = field.find("height") ? Projection::orthographic : Projection::perspective,
        .fov_degrees = field.get("fov", &Field::number, any_number).value_or(usual.fov_degrees),
        .orthographic_height =
            field.get("height", &Field::number, any_number).value_or(usual.orthographic_height),
        .aperture_radius = field.get("aperture", &Field::number, not_negative).value_or(0.0),
        .focus_distance = field.get("focus", &Field::number, not_negative).value_or(0.0)};
    naming(field.path(), [&] { validate(RenderSettings{.camera = camera}); });
    return camera;
}

Sun read_sun(const Field& field) {
    if (field.is_text()) {
        return field.choice<sun_names>();
    }
    field.allow_keys({"direction", "irradiance", "radius"});
    Sun sun = daylight_sun(field.at("direction").direction());
    sun.irradiance = field.get("irradiance", &Field::triple, light_range).value_or(sun.irradiance);
    sun.radius_degrees =
        field.get("radius", &Field::number, not_negative).value_or(sun.radius_degrees);
    naming(field.path(), [&] { validate(RenderSettings{.environment = {.sun = sun}}); });
    return sun;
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
            .color = glm::dvec3(field.get("intensity", &Field::number, light_range).value_or(1.0)),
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

glm::uvec2 read_size(const Field& field) {
    constexpr Range side{1.0, max_image_side};
    const std::vector<Field> sides = field.items();
    if (sides.size() != 2) {
        field.refuse("expected a width and a height");
    }
    return {sides[0].count(side), sides[1].count(side)};
}

RenderChoices read_choices(const Field& field) {
    field.allow_keys({"size", "spp", "bounces", "seed", "sampler", "roulette", "materials",
                      "glass_shadows", "texture_filter", "exposure", "tone_map"});
    return {.size = field.get("size", read_size),
            .samples = field.get("spp", &Field::count, Range{.least = 1.0}),
            .bounces = field.get("bounces", &Field::count, Range{0.0, max_bounces}),
            .seed = field.get("seed", &Field::count, not_negative),
            .sampler = field.get("sampler", &Field::choice<sampler_names>),
            .roulette = field.get("roulette", &Field::flag),
            .materials = field.get("materials", &Field::choice<material_mode_names>),
            .glass_shadows = field.get("glass_shadows", &Field::choice<glass_shadow_names>),
            .texture_filter = field.get("texture_filter", &Field::choice<texture_filter_names>),
            .exposure =
                field.get("exposure", &Field::number, Range{-exposure_limit, exposure_limit}),
            .tone_map = field.get("tone_map", &Field::choice<tone_map_names>)};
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
    root.allow_keys(
        {"version", "assets", "materials", "lights", "sun", "sky", "ground", "cameras", "render"});

    Description description{.assets = root.list("assets", read_placement),
                            .materials = read_materials(root),
                            .lights = root.list("lights", read_light),
                            .cameras = root.list("cameras", read_camera),
                            .surroundings =
                                root.get("ground", read_ground).value_or(scene::Surroundings()),
                            .choices = root.get("render", read_choices).value_or(RenderChoices())};
    description.surroundings.sun = root.get("sun", read_sun);
    description.surroundings.sky = root.get("sky", read_sky_settings);
    if (const auto& sky = description.surroundings.sky; sky && sky->model == SkyModel::image) {
        description.sky_file = root.at("sky").at("file").text();
    }
    return description;
}

} // namespace luxel::io::scene_file
