#include "scene/framing.hpp"

#include "luxel/error.hpp"
#include "scene/extent.hpp"
#include "scene/facade.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace luxel::scene {
namespace {

constexpr double azimuth = glm::radians(36.0);
constexpr double elevation = glm::radians(28.0);

glm::dvec3 towards_viewer(const Snapshot& snapshot) {
    if (const std::optional<Facade> facade = find_facade(snapshot)) {
        return facade->front;
    }
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
            std::cos(azimuth) * std::cos(elevation)};
}

/// Where an eye is, in metres along two of the view's axes.
struct Stand {
    double sideways = 0.0;
    double back = 0.0;
};

/// The apex of the wedge, opening by `slope` to either side, whose two planes touch the scene.
Stand touching_wedge(const Extent& extent, const glm::dvec3& sideways, const glm::dvec3& back,
                     double slope) {
    const double one_side = extent.reach((back * slope) + sideways);
    const double other_side = extent.reach((back * slope) - sideways);
    return {.sideways = (one_side - other_side) / 2.0,
            .back = (one_side + other_side) / (2.0 * slope)};
}

/// The sideways place that centres the scene for an eye at `distance`: that of the narrower wedge
/// whose apex is that far back.
double centring(const Extent& extent, const glm::dvec3& sideways, const glm::dvec3& back,
                double slope, double distance) {
    constexpr int bisections = 24;
    double too_narrow = 0.0;
    for (int step = 0; step < bisections; ++step) {
        const double middle = (too_narrow + slope) / 2.0;
        const bool fits = touching_wedge(extent, sideways, back, middle).back <= distance;
        (fits ? slope : too_narrow) = middle;
    }
    return touching_wedge(extent, sideways, back, slope).sideways;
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
    const glm::dvec3 back = towards_viewer(snapshot);
    Camera camera{.eye = back, .look_at = glm::dvec3(0.0), .fov_degrees = fov_degrees};
    const auto has_no_cells = [](const GridInstance& placed) {
        return placed.grid->bounds().empty();
    };
    if (std::ranges::all_of(snapshot.grids, has_no_cells) && snapshot.meshes.empty()) {
        return camera;
    }

    const Extent extent(snapshot);
    const glm::dvec3 right = glm::normalize(glm::cross(camera.up, back));
    const glm::dvec3 up = glm::cross(back, right);
    const double up_slope = framed_share * std::tan(glm::radians(fov_degrees) / 2.0);
    const double right_slope = up_slope * aspect;
    const double distance = std::max(touching_wedge(extent, right, back, right_slope).back,
                                     touching_wedge(extent, up, back, up_slope).back);
    const glm::dvec3 on_axis = (right * centring(extent, right, back, right_slope, distance)) +
                               (up * centring(extent, up, back, up_slope, distance));
    const double middle = (extent.reach(back) - extent.reach(-back)) / 2.0;
    // Triangles that have all collapsed to a point would leave the eye on it.
    const bool has_size = distance - middle > 1e-12 * glm::length(on_axis + (back * middle));
    camera.eye = on_axis + (back * (has_size ? distance : middle + 1.0));
    camera.look_at = on_axis + (back * middle);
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
