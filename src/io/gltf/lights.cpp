#include "io/gltf/lights.hpp"

#include "core/light_limits.hpp"
#include "io/error_context.hpp"
#include "io/gltf/transforms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace luxel::io::gltf {
namespace {

constexpr std::string_view extension = "KHR_lights_punctual";

scene::PunctualLight light_of(const JsonValue& json, const glm::dmat4& world_from_light) {
    using Kind = scene::PunctualLight::Kind;
    scene::PunctualLight light{.position = world_from_light[3],
                               .direction = -unit_or_zero(world_from_light[2]),
                               .intensity =
                                   glm::clamp(json["color"].vector(glm::dvec3(1.0)), 0.0, 1.0) *
                                   std::max(json["intensity"].number(1.0), 0.0)};
    if (json["intensity"].number(1.0) > brightest_light) {
        json["intensity"].fail(fmt::format("is above the limit of {:g}", brightest_light));
    }
    const std::string_view type = json["type"].text();
    if (type == "directional") {
        light.kind = Kind::directional;
    } else if (type == "spot") {
        light.kind = Kind::spot;
        light.outer_angle = std::clamp(json[type]["outerConeAngle"].number(light.outer_angle), 0.0,
                                       std::numbers::pi / 2.0);
        light.inner_angle =
            std::clamp(json[type]["innerConeAngle"].number(0.0), 0.0, light.outer_angle);
    } else if (type != "point") {
        json["type"].fail(in_quotes(type) + " is not point, spot or directional");
    } else if (light.direction == glm::dvec3(0.0)) {
        light.direction = scene::PunctualLight().direction;
    }
    if (light.kind != Kind::directional) {
        light.range = std::max(json["range"].number(0.0), 0.0);
    }
    return light;
}

} // namespace

std::vector<scene::PunctualLight> place_lights(const Document& document,
                                               const std::vector<Node>& nodes) {
    const JsonValue stored = document["extensions"][extension]["lights"];
    std::vector<scene::PunctualLight> lights;
    for (const Node& node : nodes) {
        const JsonValue use = node.json["extensions"][extension];
        if (!use || !node.placed || !node.visible) {
            continue;
        }
        const scene::PunctualLight light =
            light_of(stored.item(index_in(stored, use["light"])), node.world_from_node);
        if (light.direction == glm::dvec3(0.0)) {
            warn(node.json.path() +
                 ": a scale of zero leaves its light no direction; it is skipped");
        } else {
            lights.push_back(light);
        }
    }
    return lights;
}

} // namespace luxel::io::gltf
