#include "io/vox/cameras.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace luxel::io::vox {

std::vector<Camera> cameras_of(const File& file, double voxel_size) {
    std::vector<Camera> cameras;
    for (const auto& [slot, stored] : file.cameras) {
        const double radius = stored.number("_radius").value_or(0.0);
        if (radius <= 1.0) {
            continue; // The editor writes every slot, and the unused ones like this.
        }
        const glm::dvec3 angles =
            glm::radians(stored.vector<3>("_angle").value_or(glm::dvec3(0.0)));
        const glm::dquat world_from_view = glm::angleAxis(angles.y, glm::dvec3(0.0, 1.0, 0.0)) *
                                           glm::angleAxis(angles.x, glm::dvec3(1.0, 0.0, 0.0)) *
                                           glm::angleAxis(angles.z, glm::dvec3(0.0, 0.0, 1.0));
        const double distance = radius * voxel_size;

        Camera& camera = cameras.emplace_back();
        camera.name = fmt::format("slot {}", slot);
        camera.look_at = to_y_up(stored.vector<3>("_focus").value_or(glm::dvec3(0.0))) * voxel_size;
        camera.eye = camera.look_at + world_from_view * glm::dvec3(0.0, 0.0, distance);
        camera.up = world_from_view * glm::dvec3(0.0, 1.0, 0.0);
        camera.fov_degrees = stored.clamped("_fov", 1.0F, 179.0F).value_or(45.0F);
        if (const std::string_view mode = stored.text("_mode"); mode == "orth" || mode == "iso") {
            camera.projection = Projection::orthographic;
            camera.orthographic_height =
                2.0 * distance * std::tan(glm::radians(camera.fov_degrees) / 2.0);
        }
    }
    return cameras;
}

} // namespace luxel::io::vox
