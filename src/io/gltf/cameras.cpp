#include "io/gltf/cameras.hpp"

#include "io/error_context.hpp"
#include "io/gltf/transforms.hpp"
#include "io/limits.hpp"

#include <map>
#include <utility>

namespace luxel::io::gltf {
namespace {

Camera camera_of(const JsonValue& json, const Node& node) {
    const glm::dmat4& transform = node.world_from_node;
    Camera camera{.name = short_name(json["name"].text(node.json["name"].text(""))),
                  .eye = transform[3],
                  .look_at = glm::dvec3(transform[3]) - unit_or_zero(transform[2]),
                  .up = unit_or_zero(transform[1])};
    const std::string_view type = json["type"].text();
    if (type == "perspective") {
        const JsonValue yfov = json[type]["yfov"];
        camera.fov_degrees = glm::degrees(yfov.number());
        if (camera.fov_degrees <= 0.0) {
            yfov.fail("must be above 0");
        }
    } else if (type == "orthographic") {
        const JsonValue ymag = json[type]["ymag"];
        camera.projection = Projection::orthographic;
        camera.orthographic_height = 2.0 * std::abs(ymag.number());
        if (camera.orthographic_height == 0.0) {
            ymag.fail("must not be zero");
        }
    } else {
        json["type"].fail(in_quotes(type) + " is not perspective or orthographic");
    }
    return camera;
}

} // namespace

std::vector<Camera> place_cameras(const Document& document, const std::vector<Node>& nodes) {
    std::multimap<std::size_t, const Node*> holders;
    for (const Node& node : nodes) {
        if (!node.placed || !node.json["camera"]) {
            continue;
        }
        if (is_invertible(node.world_from_node)) {
            holders.emplace(index_in(document["cameras"], node.json["camera"]), &node);
        } else {
            warn(node.json.path() + ": a scale of zero flattens its camera; it is skipped");
        }
    }
    std::vector<Camera> cameras;
    for (const auto& [index, node] : holders) {
        const JsonValue json = document["cameras"].item(index);
        if (Camera camera = camera_of(json, *node); camera.fov_degrees < 180.0) {
            cameras.push_back(std::move(camera));
        } else {
            warn(json.path() + ": no picture can show a yfov of pi radians or more; it is skipped");
        }
    }
    return cameras;
}

} // namespace luxel::io::gltf
