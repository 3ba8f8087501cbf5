#include "cameras.hpp"

#include "luxel/error.hpp"
#include "luxel/stills.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace luxel::cli {
namespace {

Camera stored_camera(const Scene& scene, const std::string& choice) {
    const std::vector<Camera>& cameras = scene.cameras();
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        if (choice == std::to_string(index) || choice == cameras[index].name) {
            return cameras[index];
        }
    }
    throw InputError(fmt::format("--camera: there is no camera '{}' among the {} that the scene "
                                 "stores; `luxel info` lists them",
                                 choice, cameras.size()));
}

bool asks_for_parallel_rays(const CameraOptions& options) {
    return options.view_height ||
           options.kind.value_or(ViewKind::perspective) != ViewKind::perspective;
}

double slope_of(const Camera& camera) {
    return std::tan(glm::radians(camera.fov_degrees) / 2.0);
}

Camera framing_parallel_camera(const CameraOptions& options, const Scene& scene, double aspect) {
    glm::dvec3 towards_eye = isometric_view;
    if (options.kind != ViewKind::isometric) {
        const Camera usual = scene.default_camera(aspect);
        towards_eye = usual.eye - usual.look_at;
    }
    Camera camera = orthographic_camera(scene, towards_eye, aspect);
    // A taller view starts further back, so that its lowest rays too start above the ground.
    const double growth =
        std::max(1.0, options.view_height.value_or(0.0) / camera.orthographic_height);
    const glm::dvec3 offset = (camera.eye - camera.look_at) * growth;
    camera.look_at = options.look_at.value_or(camera.look_at);
    camera.eye = camera.look_at + offset;
    return camera;
}

Camera placed_camera(const CameraOptions& options, const Scene& scene, double aspect) {
    Camera camera = options.stored ? stored_camera(scene, *options.stored)
                                   : scene.default_camera(aspect, options.fov_degrees);
    if (options.eye || options.look_at) {
        camera.eye = options.eye.value_or(camera.eye);
        camera.look_at = options.look_at.value_or(camera.look_at);
        // The old view's roll means nothing in the new one.
        camera.up = Camera().up;
    }
    if (options.fov_degrees || options.kind == ViewKind::perspective) {
        camera.projection = Projection::perspective;
        camera.fov_degrees = options.fov_degrees.value_or(camera.fov_degrees);
    } else if (asks_for_parallel_rays(options) && camera.projection == Projection::perspective) {
        camera.projection = Projection::orthographic;
        camera.orthographic_height =
            2.0 * slope_of(camera) * glm::distance(camera.eye, camera.look_at);
    }
    return camera;
}

/// From the middle of the box.
std::vector<glm::dvec3> corners_of(const glm::dvec3& size, int turns) {
    std::vector<glm::dvec3> corners;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
        for (int turn = 0; turn < turns; ++turn) {
            corners.push_back(turned(size * (side - 0.5), 360.0 * turn / turns));
        }
    }
    return corners;
}

} // namespace

void check_consistency(const CameraOptions& options) {
    if (options.eye && options.eye == options.look_at) {
        throw InputError("--eye and --look-at are the same point");
    }
    if (options.kind == ViewKind::isometric && (options.eye || options.stored)) {
        throw InputError("--projection isometric has its own direction; with --eye or --camera, "
                         "use orthographic");
    }
    if (asks_for_parallel_rays(options) &&
        (options.fov_degrees || options.kind == ViewKind::perspective)) {
        throw InputError("--fov is for a perspective view, and --view-height for the others");
    }
}

Camera resolve_camera(const CameraOptions& options, const Scene& scene, double aspect) {
    Camera camera = asks_for_parallel_rays(options) && is_framed(options, scene)
                        ? framing_parallel_camera(options, scene, aspect)
                        : placed_camera(options, scene, aspect);
    camera.up = options.up.value_or(camera.up);
    camera.orthographic_height = options.view_height.value_or(camera.orthographic_height);
    camera.aperture_radius = options.aperture_radius.value_or(camera.aperture_radius);
    camera.focus_distance = options.focus_distance.value_or(camera.focus_distance);
    return camera;
}

bool is_framed(const CameraOptions& options, const Scene& scene) {
    if (options.eye || options.stored) {
        return false;
    }
    const std::vector<Camera>& stored = scene.cameras();
    return options.kind == ViewKind::isometric || stored.empty() ||
           std::ranges::find(stored, scene.default_camera(1.0)) == stored.end();
}

Camera fitted_to(const Bounds& bounds, Camera camera, double aspect, bool from_all_sides) {
    // A box is loose already, so it needs little margin.
    constexpr double filled_share = 0.96;
    constexpr int all_sides = 72;
    const glm::dvec3 size = bounds.max - bounds.min;
    if (bounds.empty() || size == glm::dvec3(0.0)) {
        return camera;
    }
    const glm::dvec3 back = glm::normalize(camera.eye - camera.look_at);
    const glm::dvec3 right = glm::normalize(glm::cross(Camera().up, back));
    const glm::dvec3 up = glm::cross(back, right);
    double half_height = 0.0;
    double distance = 0.0;
    for (const glm::dvec3& corner : corners_of(size, from_all_sides ? all_sides : 1)) {
        const double reach =
            std::max(std::abs(glm::dot(corner, up)), std::abs(glm::dot(corner, right)) / aspect) /
            filled_share;
        half_height = std::max(half_height, reach);
        distance = std::max(distance, glm::dot(corner, back) + (reach / slope_of(camera)));
    }
    if (camera.projection == Projection::orthographic) {
        const double clearance = glm::distance(camera.eye, camera.look_at) *
                                 std::max(1.0, 2.0 * half_height / camera.orthographic_height);
        camera.orthographic_height = 2.0 * half_height;
        distance = glm::length(size) + clearance;
    }
    camera.look_at = (bounds.min + bounds.max) / 2.0;
    camera.eye = camera.look_at + (back * distance);
    return camera;
}

glm::dvec3 turned(const glm::dvec3& vector, double degrees) {
    const double cosine = std::cos(glm::radians(degrees));
    const double sine = std::sin(glm::radians(degrees));
    return {(cosine * vector.x) + (sine * vector.z), vector.y,
            (cosine * vector.z) - (sine * vector.x)};
}

} // namespace luxel::cli
