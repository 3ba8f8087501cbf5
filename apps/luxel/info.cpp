#include "commands.hpp"
#include "console.hpp"
#include "idle_options.hpp"
#include "json.hpp"
#include "names.hpp"

#include <fmt/core.h>

namespace luxel::cli {
namespace {

/// As an option takes it.
std::string format_vector(const glm::dvec3& vector) {
    return fmt::format("{:g},{:g},{:g}", vector.x, vector.y, vector.z);
}

std::string format_bounds(const Bounds& bounds) {
    return bounds.empty()
               ? "empty"
               : fmt::format("{} to {} m", format_vector(bounds.min), format_vector(bounds.max));
}

std::string format_camera(const Camera& camera) {
    return fmt::format("'{}', {}, from {} to {}", camera.name,
                       name_of(camera.projection, projection_names), format_vector(camera.eye),
                       format_vector(camera.look_at));
}

} // namespace

void run(const InfoCommand& command) {
    const auto [scene, files] = load_listing_files(command.scene);
    check_load_options(command.scene, files);
    if (command.json) {
        write_output(json_text(scene));
        return;
    }
    const SceneInfo info = scene.info();
    const std::optional<Sun>& sun = scene.environment().sun;
    std::vector<TableRow> table{
        {"voxels", std::to_string(info.voxels)},
        {"triangles", std::to_string(info.triangles)},
        {"instances", std::to_string(info.instances)},
        {"bounds", format_bounds(info.bounds)},
        {"materials", std::to_string(info.materials)},
        {"textures", std::to_string(info.textures)},
        {"emissive voxels", std::to_string(info.emissive_voxels)},
        {"emissive triangles", std::to_string(info.emissive_triangles)},
        {"punctual lights", std::to_string(info.punctual_lights)},
        {"sun", sun ? "towards " + format_vector(sun->direction) : "none"},
        {"device memory", format_bytes(scene.device_bytes())},
        {"cameras", std::to_string(scene.cameras().size())},
    };
    for (std::size_t index = 0; index < scene.cameras().size(); ++index) {
        table.push_back({fmt::format("camera {}", index), format_camera(scene.cameras()[index])});
    }
    print_table(table);
}

} // namespace luxel::cli
