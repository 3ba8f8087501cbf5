#include "scene/line_of_sight.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <map>

namespace luxel::scene {
namespace {

Line within(const glm::dmat4x3& world_from_instance, const Line& line) {
    return line.in(glm::inverse(glm::dmat4(world_from_instance)));
}

bool obstructs(const Primitive& primitive, const Line& line) {
    return std::ranges::any_of(primitive.triangles, [&](const glm::uvec3& corners) {
        const auto crossing = crossing_of(line, primitive, corners);
        return crossing && crossing->distance > 0.0 && crossing->distance < 1.0;
    });
}

bool obstructs(const VoxelGrid& grid, const Line& line) {
    const auto [entry, exit] = line.span_in({grid.bounds().min, grid.bounds().max});
    const double begin = std::max(entry, 0.0);
    const double end = std::min(exit, 1.0);
    // Steps of half a cell pass through no wall.
    const double stride = 0.5 / glm::length(line.direction);
    for (int step = 0; step <= 4 * max_grid_side && begin + (step * stride) < end; ++step) {
        if (grid.at(glm::floor(line.point + ((begin + (step * stride)) * line.direction))) != air) {
            return true;
        }
    }
    return false;
}

} // namespace

std::pair<double, double> Line::span_in(const Bounds& box) const {
    const glm::dvec3 to_low = (box.min - point) / direction;
    const glm::dvec3 to_high = (box.max - point) / direction;
    const glm::dvec3 entries = glm::min(to_low, to_high);
    const glm::dvec3 exits = glm::max(to_low, to_high);
    return {std::max({entries.x, entries.y, entries.z}), std::min({exits.x, exits.y, exits.z})};
}

void enclose(Bounds& box, const Primitive& primitive) {
    for (const glm::vec3& position : primitive.positions) {
        box.include(position);
    }
}

std::optional<LineCrossing> crossing_of(const Line& line, const Primitive& primitive,
                                        const glm::uvec3& corners) {
    const glm::dvec3 a = glm::dvec3(primitive.positions[corners.x]) - line.point;
    const glm::dvec3 b = glm::dvec3(primitive.positions[corners.y]) - line.point;
    const glm::dvec3 c = glm::dvec3(primitive.positions[corners.z]) - line.point;
    const glm::dvec3 weights =
        line.direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
    const auto [least, most] = std::minmax({weights.x, weights.y, weights.z});
    if (least <= 0.0 && most >= 0.0) {
        return std::nullopt;
    }
    const double volume = glm::dot(a, glm::cross(b, c));
    return LineCrossing{volume / (weights.x + weights.y + weights.z), volume > 0.0};
}

bool is_unobstructed(const Snapshot& snapshot, const Line& line) {
    const auto by_grid = [&](const GridInstance& instance) {
        return obstructs(*instance.grid, within(instance.world_from_cells, line));
    };
    std::map<const Mesh*, Bounds> boxes;
    const auto by_mesh = [&](const MeshInstance& instance) {
        const auto [box, is_new] = boxes.try_emplace(instance.mesh.get());
        if (is_new) {
            for (const Primitive& primitive : instance.mesh->primitives) {
                enclose(box->second, primitive);
            }
        }
        const Line local = within(instance.world_from_object, line);
        const auto [entry, exit] = local.span_in(box->second);
        return std::max(entry, 0.0) <= std::min(exit, 1.0) &&
               std::ranges::any_of(instance.mesh->primitives, [&](const Primitive& primitive) {
                   return obstructs(primitive, local);
               });
    };
    return std::ranges::none_of(snapshot.grids, by_grid) &&
           std::ranges::none_of(snapshot.meshes, by_mesh);
}

} // namespace luxel::scene
