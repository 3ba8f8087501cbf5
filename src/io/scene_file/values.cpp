#include "io/scene_file/values.hpp"

#include "luxel/settings.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace luxel::io::scene_file {
namespace {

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

} // namespace

void refuse_together(const Field& field, std::string_view key,
                     std::initializer_list<std::string_view> others) {
    for (const std::string_view other : others) {
        if (field.find(key) && field.find(other)) {
            field.refuse(fmt::format("give \"{}\" or \"{}\", not both", key, other));
        }
    }
}

std::string read_index_or_name(const Field& field) {
    return field.is_number() ? std::to_string(field.count(not_negative)) : field.text();
}

gltf::Trs read_trs(const Field& field) {
    gltf::Trs parts;
    parts.translation = field.get("translation", &Field::point).value_or(parts.translation);
    parts.rotation = field.get("rotation", read_rotation).value_or(parts.rotation);
    parts.scale = field.get("scale", &Field::triple, any_number).value_or(parts.scale);
    return parts;
}

glm::dmat4x3 read_transform(const Field& field) {
    refuse_together(field, "matrix", {"translation", "rotation", "scale"});
    const glm::dmat4 matrix = field.get("matrix", read_matrix).value_or(read_trs(field).matrix());
    if (!is_invertible(matrix)) {
        field.refuse("its scale or matrix flattens it");
    }
    return glm::dmat4x3(matrix);
}

Camera read_camera(const Field& field, std::vector<std::string_view> keys) {
    keys.insert(keys.end(), {"name", "eye", "look_at", "up", "fov", "height", "aperture", "focus"});
    field.allow_keys(keys);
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

Sun read_sun(const Field& field, std::vector<std::string_view> keys) {
    keys.insert(keys.end(), {"direction", "irradiance", "radius"});
    field.allow_keys(keys);
    Sun sun = daylight_sun(field.at("direction").direction());
    sun.irradiance = field.get("irradiance", &Field::triple, light_range).value_or(sun.irradiance);
    sun.radius_degrees =
        field.get("radius", &Field::number, not_negative).value_or(sun.radius_degrees);
    naming(field.path(), [&] { validate(RenderSettings{.environment = {.sun = sun}}); });
    return sun;
}

} // namespace luxel::io::scene_file
