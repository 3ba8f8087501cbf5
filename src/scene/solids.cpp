#include "scene/solids.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <ranges>
#include <set>

namespace luxel::scene {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
// Along no axis or diagonal, so that it meets no edge of an ordinary model.
constexpr glm::dvec3 probe{0.2718281828, 0.9128709292, 0.3046174198};

auto primitives_of(const Mesh& mesh, MaterialId material) {
    return mesh.primitives | std::views::filter([material](const Primitive& primitive) {
               return primitive.material == material;
           });
}

Bounds box_of(const Mesh& mesh, MaterialId material) {
    Bounds box;
    for (const Primitive& primitive : primitives_of(mesh, material)) {
        for (const glm::vec3& position : primitive.positions) {
            box.include(position);
        }
    }
    return box;
}

/// How many `directions` lie between `point` and the nearest way out; endless if it is outside.
double depth_within(const Mesh& mesh, MaterialId material, const glm::dvec3& point,
                    const glm::dvec3& direction) {
    // Exits less entries, ahead of the point and behind it.
    std::array<int, 2> exits{};
    double nearest = endless;
    for (const Primitive& primitive : primitives_of(mesh, material)) {
        for (const glm::uvec3& corners : primitive.triangles) {
            const glm::dvec3 a = glm::dvec3(primitive.positions[corners.x]) - point;
            const glm::dvec3 b = glm::dvec3(primitive.positions[corners.y]) - point;
            const glm::dvec3 c = glm::dvec3(primitive.positions[corners.z]) - point;
            const glm::dvec3 weights =
                direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
            const auto [least, most] = std::minmax({weights.x, weights.y, weights.z});
            if (least > 0.0 || most < 0.0) {
                const double volume = glm::dot(a, glm::cross(b, c));
                const double distance = volume / (weights.x + weights.y + weights.z);
                exits.at(distance > 0.0 ? 0 : 1) += volume > 0.0 ? 1 : -1;
                nearest = std::min(nearest, std::abs(distance));
            }
        }
    }
    return exits[0] > 0 && exits[1] > 0 ? nearest : endless;
}

} // namespace

Solids::Solids(const Snapshot& snapshot, std::span<const Material> materials,
               const Solids& earlier) {
    if (std::ranges::none_of(materials, bounds_a_volume)) {
        return;
    }
    for (const MeshInstance& instance : snapshot.meshes) {
        std::set<MaterialId> seen;
        for (const Primitive& primitive : instance.mesh->primitives) {
            const auto material =
                static_cast<MaterialId>(instance.material_base + primitive.material);
            if (!bounds_a_volume(materials[material]) || !seen.insert(primitive.material).second) {
                continue;
            }
            const Shell shell{instance.mesh, primitive.material};
            if (!boxes_.contains(shell)) {
                boxes_[shell] = earlier.boxes_.contains(shell)
                                    ? earlier.boxes_.at(shell)
                                    : box_of(*instance.mesh, primitive.material);
            }
            solids_.push_back({shell, boxes_.at(shell),
                               glm::dmat4x3(glm::inverse(glm::dmat4(instance.world_from_object))),
                               material});
        }
    }
}

MaterialId Solids::material_around(const glm::dvec3& point) const {
    std::pair innermost{endless, air};
    for (const Solid& solid : solids_) {
        const glm::dvec3 local = solid.object_from_world * glm::dvec4(point, 1.0);
        if (glm::clamp(local, solid.box.min, solid.box.max) == local) {
            const double depth = depth_within(*solid.shell.first, solid.shell.second, local,
                                              solid.object_from_world * glm::dvec4(probe, 0.0));
            innermost = std::min(innermost, {depth, solid.material});
        }
    }
    return innermost.second;
}

} // namespace luxel::scene
