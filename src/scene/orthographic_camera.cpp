#include "core/require.hpp"
#include "luxel/stills.hpp"
#include "scene/extent.hpp"
#include "scene/framing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace luxel {

Camera orthographic_camera(const Scene& scene, const glm::dvec3& towards_eye, double aspect) {
    require(std::isnormal(glm::length(towards_eye)),
            "the direction of the view must be finite and not zero");
    require(std::isnormal(aspect) && aspect > 0.0, "the aspect ratio must be above 0");
    const glm::dvec3 back = glm::normalize(towards_eye);
    Camera camera{.eye = back, .projection = Projection::orthographic};
    const scene::Extent extent(*scene.snapshot());
    if (!std::isfinite(extent.reach(back))) {
        return camera;
    }

    const glm::dvec3 level = glm::cross(camera.up, back);
    const glm::dvec3 right =
        glm::length(level) > 1e-9 ? glm::normalize(level) : glm::dvec3(1.0, 0.0, 0.0);
    const glm::dvec3 up = glm::cross(back, right);
    const auto span = [&](const glm::dvec3& axis) {
        return extent.reach(axis) + extent.reach(-axis);
    };
    for (const glm::dvec3& axis : {right, up, back}) {
        camera.look_at += axis * (extent.reach(axis) - (span(axis) / 2.0));
    }
    const double height = std::max(span(up), span(right) / aspect) / scene::framed_share;
    camera.orthographic_height = std::isnormal(height) ? height : 1.0;
    // From above, far enough that the lowest rays too start over the scene's floor.
    const double clearance = camera.orthographic_height / std::max(back.y, 0.05);
    camera.eye = camera.look_at + (back * (span(back) + clearance));
    return camera;
}

} // namespace luxel
