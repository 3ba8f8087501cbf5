#include "render/view.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace luxel::render {
namespace {

glm::dvec3 right_of(const glm::dvec3& forward, const glm::dvec3& up) {
    for (const glm::dvec3& top : {glm::normalize(up), glm::dvec3(0.0, 0.0, -1.0)}) {
        const glm::dvec3 right = glm::cross(forward, top);
        if (glm::length(right) > 1e-9) {
            return glm::normalize(right);
        }
    }
    return {1.0, 0.0, 0.0};
}

/// A coordinate that is a rounding error short of a cell's boundary is meant to lie on it: 0.3 m is
/// 3 cells of 0.1 m.
double in_cells(double metres, double voxel_size) {
    const double cells = metres / voxel_size;
    const double nearest = std::round(cells);
    return std::abs(cells - nearest) <= 4e-16 * std::abs(cells) ? nearest : cells;
}

/// Splits a coordinate, in cells from the tree's corner, that rays start within `spread` of.
std::pair<int, float> split(double cells, double spread, std::string_view what) {
    if (!(std::abs(cells) + spread < shared::furthest_ray_origin)) {
        throw InputError(fmt::format("the {} reaches more than {} voxels from the world", what,
                                     shared::furthest_ray_origin));
    }
    const double whole = std::floor(cells);
    return {static_cast<int>(whole),
            std::min(static_cast<float>(cells - whole), std::nextafter(1.0F, 0.0F))};
}

} // namespace

shared::View make_view(const RenderSettings& settings, double voxel_size,
                       const glm::ivec3& tree_corner) {
    const Camera& camera = settings.camera;
    const bool is_orthographic = camera.projection == Projection::orthographic;
    const double plane_height = is_orthographic
                                    ? camera.orthographic_height / voxel_size
                                    : 2.0 * std::tan(glm::radians(camera.fov_degrees) / 2.0);
    const double pixel = plane_height / settings.height;
    const glm::dvec3 forward = glm::normalize(camera.look_at - camera.eye);
    const glm::dvec3 right = right_of(forward, camera.up);

    shared::View view{.size = {settings.width, settings.height},
                      .forward = forward,
                      .right = right * pixel,
                      .down = glm::cross(forward, right) * pixel,
                      .is_orthographic = is_orthographic,
                      .metres_per_cell = static_cast<float>(voxel_size)};
    const double spread = is_orthographic ? pixel * (settings.width + settings.height) / 2.0 : 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        std::tie(view.eye_cell[axis], view.eye_offset[axis]) =
            split(in_cells(camera.eye[axis], voxel_size) - tree_corner[axis], spread, "camera");
    }

    const auto& ground = settings.environment.ground;
    if (ground && camera.eye.y > ground->height) {
        view.has_ground = 1;
        std::tie(view.ground_cell, view.ground_offset) =
            split(in_cells(ground->height, voxel_size) - tree_corner.y, 0.0, "ground");
        view.ground_albedo =
            settings.materials == MaterialMode::white ? glm::vec3(1.0F) : ground->albedo;
    }
    return view;
}

} // namespace luxel::render
