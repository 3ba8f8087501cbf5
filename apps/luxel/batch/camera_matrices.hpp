#pragma once

#include "luxel/settings.hpp"

#include <glm/geometric.hpp>
#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

/// Camera space is OpenCV's: X right, Y down and Z forward, in metres.
namespace luxel::cli {

[[nodiscard]] inline glm::dmat4 world_from_camera(const Camera& camera) {
    const glm::dvec3 forward = glm::normalize(camera.look_at - camera.eye);
    glm::dvec3 right(1.0, 0.0, 0.0);
    // The later wins where it can, as Camera::up describes.
    for (const glm::dvec3& top : {glm::dvec3(0.0, 0.0, -1.0), glm::normalize(camera.up)}) {
        if (const glm::dvec3 across = glm::cross(forward, top); glm::length(across) > 1e-9) {
            right = glm::normalize(across);
        }
    }
    return {glm::dmat4x3(right, glm::cross(forward, right), forward, camera.eye)};
}

/// To homogeneous pixel coordinates, which are 0, 0 at the picture's top left corner.
[[nodiscard]] inline glm::dmat4x3 pixel_from_camera(const RenderSettings& settings) {
    const Camera& camera = settings.camera;
    const glm::dvec3 middle(settings.width / 2.0, settings.height / 2.0, 1.0);
    const bool is_parallel = camera.projection == Projection::orthographic;
    const double scale =
        settings.height / (is_parallel ? camera.orthographic_height
                                       : 2.0 * std::tan(glm::radians(camera.fov_degrees) / 2.0));
    glm::dmat4x3 matrix({scale, 0.0, 0.0}, {0.0, scale, 0.0}, glm::dvec3(0.0), glm::dvec3(0.0));
    matrix[is_parallel ? 3 : 2] = middle;
    return matrix;
}

} // namespace luxel::cli
