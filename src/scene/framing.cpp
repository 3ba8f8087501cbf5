#include "scene/framing.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace luxel::scene {
namespace {

constexpr double azimuth = glm::radians(36.0);
constexpr double elevation = glm::radians(28.0);

/// The greatest dot product of `direction` with any point of a filled cell. Chunks and bricks that
/// cannot improve on the best so far are not opened.
double reach(const VoxelGrid& grid, const glm::dvec3& direction) {
    const double across_cell = glm::dot(glm::max(direction, 0.0), glm::dvec3(1.0));
    const auto reach_of_cube = [&](const glm::ivec3& corner, int side) {
        return glm::dot(direction, glm::dvec3(corner)) + (across_cell * side);
    };
    double best = -std::numeric_limits<double>::infinity();
    const auto search_brick = [&](const Brick& brick, const glm::ivec3& corner) {
        for (std::size_t index = 0; index < std::tuple_size_v<Brick::Cells>; ++index) {
            const glm::ivec3 cell = corner + cube_position(index, brick_shift);
            if (brick.at(cell) != air) {
                best = std::max(best, reach_of_cube(cell, 1));
            }
        }
    };
    for (const auto& [key, chunk] : grid.chunks()) {
        if (reach_of_cube(key * chunk_side, chunk_side) <= best) {
            continue;
        }
        for (std::size_t index = 0; index < chunk->bricks.size(); ++index) {
            const glm::ivec3 corner =
                (key * chunk_side) + (cube_position(index, chunk_shift - brick_shift) * brick_side);
            if (!chunk->bricks[index].empty() && reach_of_cube(corner, brick_side) > best) {
                search_brick(chunk->bricks[index], corner);
            }
        }
    }
    return best;
}

/// Where an eye is, in cells along two of the view's axes.
struct Stand {
    double sideways = 0.0;
    double back = 0.0;
};

/// The apex of the wedge, opening by `slope` to either side, whose two planes touch the voxels.
Stand touching_wedge(const VoxelGrid& grid, const glm::dvec3& sideways, const glm::dvec3& back,
                     double slope) {
    const double one_side = reach(grid, (back * slope) + sideways);
    const double other_side = reach(grid, (back * slope) - sideways);
    return {.sideways = (one_side - other_side) / 2.0,
            .back = (one_side + other_side) / (2.0 * slope)};
}

/// The sideways place that centres the voxels for an eye at `distance`: that of the narrower wedge
/// whose apex is that far back.
double centring(const VoxelGrid& grid, const glm::dvec3& sideways, const glm::dvec3& back,
                double slope, double distance) {
    constexpr int bisections = 24;
    double too_narrow = 0.0;
    for (int step = 0; step < bisections; ++step) {
        const double middle = (too_narrow + slope) / 2.0;
        const bool fits = touching_wedge(grid, sideways, back, middle).back <= distance;
        (fits ? slope : too_narrow) = middle;
    }
    return touching_wedge(grid, sideways, back, slope).sideways;
}

} // namespace

Camera framing_camera(const Snapshot& snapshot, double aspect, double fov_degrees) {
    if (!std::isfinite(aspect) || aspect <= 0.0) {
        throw InputError(fmt::format("the aspect ratio is {}; it must be above 0", aspect));
    }
    if (!std::isfinite(fov_degrees) || fov_degrees <= 0.0 || fov_degrees >= 180.0) {
        throw InputError(fmt::format(
            "the field of view is {}; it must be between 0 and 180 degrees", fov_degrees));
    }
    const glm::dvec3 back{std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                          std::cos(azimuth) * std::cos(elevation)};
    Camera camera{.eye = back, .look_at = glm::dvec3(0.0), .fov_degrees = fov_degrees};
    const VoxelGrid& grid = snapshot.grid;
    if (grid.bounds().empty()) {
        return camera;
    }

    const glm::dvec3 right = glm::normalize(glm::cross(camera.up, back));
    const glm::dvec3 up = glm::cross(back, right);
    const double up_slope = framed_share * std::tan(glm::radians(fov_degrees) / 2.0);
    const double right_slope = up_slope * aspect;
    const double distance = std::max(touching_wedge(grid, right, back, right_slope).back,
                                     touching_wedge(grid, up, back, up_slope).back);
    const glm::dvec3 on_axis = (right * centring(grid, right, back, right_slope, distance)) +
                               (up * centring(grid, up, back, up_slope, distance));
    const double middle = (reach(grid, back) - reach(grid, -back)) / 2.0;
    camera.eye = (on_axis + (back * distance)) * snapshot.voxel_size;
    camera.look_at = (on_axis + (back * middle)) * snapshot.voxel_size;
    return camera;
}

Camera default_camera(const Snapshot& snapshot, double aspect, std::optional<double> fov_degrees) {
    if (!snapshot.opening_camera) {
        return framing_camera(snapshot, aspect, fov_degrees.value_or(Camera{}.fov_degrees));
    }
    Camera camera = *snapshot.opening_camera;
    camera.fov_degrees = fov_degrees.value_or(camera.fov_degrees);
    return camera;
}

} // namespace luxel::scene
