#include "scene/facade.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace luxel::scene {
namespace {

constexpr std::uint64_t most_triangles = 1'000'000;
/// A card's thickness over its shorter side.
constexpr double thickest_card = 0.2;
/// A wall lies this close to a side of the bounds, as a share of their size, and covers this much.
constexpr double wall_margin = 0.05;
constexpr double least_wall_cover = 0.8;

/// Areas of triangles, as seen along each axis.
struct Areas {
    /// Positive for fronts that face along the axis.
    glm::dvec3 signed_sum{0.0};
    glm::dvec3 sum{0.0};
    glm::dvec3 on_low_side{0.0};
    glm::dvec3 on_high_side{0.0};
};

std::uint64_t count_triangles(const Snapshot& snapshot) {
    std::uint64_t count = 0;
    for (const MeshInstance& instance : snapshot.meshes) {
        for (const Primitive& primitive : instance.mesh->primitives) {
            count += primitive.triangles.size();
        }
    }
    return count;
}

Areas measure_areas(const Snapshot& snapshot, const Bounds& bounds) {
    const glm::dvec3 margin = wall_margin * (bounds.max - bounds.min);
    Areas areas;
    for (const MeshInstance& instance : snapshot.meshes) {
        const double winding = glm::sign(glm::determinant(glm::dmat3(instance.world_from_object)));
        for (const Primitive& primitive : instance.mesh->primitives) {
            const auto corner = [&](std::uint32_t vertex) {
                return instance.world_from_object * glm::dvec4(primitive.positions[vertex], 1.0);
            };
            for (const glm::uvec3& triangle : primitive.triangles) {
                const glm::dvec3 a = corner(triangle.x);
                const glm::dvec3 b = corner(triangle.y);
                const glm::dvec3 c = corner(triangle.z);
                const glm::dvec3 facing = glm::cross(b - a, c - a) * (winding / 2.0);
                const glm::dvec3 area = glm::abs(facing);
                areas.signed_sum += facing;
                areas.sum += area;
                areas.on_low_side +=
                    area * glm::step(glm::max(a, glm::max(b, c)), bounds.min + margin);
                areas.on_high_side +=
                    area * glm::step(bounds.max - margin, glm::min(a, glm::min(b, c)));
            }
        }
    }
    return areas;
}

std::optional<Facade> as_card(const glm::dvec3& size, const Areas& areas) {
    for (const int axis : {2, 0}) {
        if (size[axis] < thickest_card * std::min(size.y, size[2 - axis])) {
            const bool faces_back = areas.signed_sum[axis] < -areas.sum[axis] / 2.0;
            return Facade{Facade::Kind::card, glm::dmat3(faces_back ? -1.0 : 1.0)[axis]};
        }
    }
    return std::nullopt;
}

std::optional<Facade> as_room(const glm::dvec3& size, const Areas& areas) {
    const glm::dvec3 wall =
        least_wall_cover * glm::dvec3(size.y * size.z, size.z * size.x, size.x * size.y);
    std::vector<glm::dvec3> openings;
    for (int axis = 0; axis < 3; ++axis) {
        if (areas.on_low_side[axis] <= wall[axis]) {
            openings.push_back(glm::dmat3(-1.0)[axis]);
        }
        if (areas.on_high_side[axis] <= wall[axis]) {
            openings.push_back(glm::dmat3(1.0)[axis]);
        }
    }
    if (openings.size() != 1 || openings.front().y != 0.0) {
        return std::nullopt;
    }
    return Facade{Facade::Kind::room, openings.front()};
}

} // namespace

std::optional<Facade> find_facade(const Snapshot& snapshot) {
    if (!snapshot.grids.empty() || snapshot.meshes.empty() ||
        count_triangles(snapshot) > most_triangles) {
        return std::nullopt;
    }
    const Bounds bounds = snapshot.bounds();
    const Areas areas = measure_areas(snapshot, bounds);
    const std::optional<Facade> card = as_card(bounds.max - bounds.min, areas);
    return card ? card : as_room(bounds.max - bounds.min, areas);
}

} // namespace luxel::scene
