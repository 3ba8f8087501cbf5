#include "scene/solids.hpp"

#include "scene/line_of_sight.hpp"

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
// Upwards, but along no axis or diagonal, so that they meet no edge of an ordinary model.
constexpr std::array<glm::dvec3, 5> probes{{{0.02718281828, 1.0, 0.03046174198},
                                            {1.2718281828, 1.0, 0.3046174198},
                                            {-1.2718281828, 1.0, -0.3046174198},
                                            {-0.3046174198, 1.0, 1.2718281828},
                                            {0.3046174198, 1.0, -1.2718281828}}};

auto primitives_of(const Mesh& mesh, MaterialId material) {
    return mesh.primitives | std::views::filter([material](const Primitive& primitive) {
               return primitive.material == material;
           });
}

Bounds box_of(const Mesh& mesh, MaterialId material) {
    Bounds box;
    for (const Primitive& primitive : primitives_of(mesh, material)) {
        enclose(box, primitive);
    }
    return box;
}

/// What a line finds of a solid's surface.
struct Sounding {
    /// Exits less entries, ahead of the line's point and behind it.
    std::array<int, 2> exits{};
    /// To the nearest crossing on each side.
    std::array<double, 2> nearest{endless, endless};
};

Sounding sound(const Mesh& mesh, MaterialId material, const Line& line) {
    Sounding sounding;
    for (const Primitive& primitive : primitives_of(mesh, material)) {
        for (const glm::uvec3& corners : primitive.triangles) {
            if (const auto crossing = crossing_of(line, primitive, corners)) {
                const std::size_t side = crossing->distance > 0.0 ? 0 : 1;
                sounding.exits.at(side) += crossing->is_back ? 1 : -1;
                sounding.nearest.at(side) =
                    std::min(sounding.nearest.at(side), std::abs(crossing->distance));
            }
        }
    }
    return sounding;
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
                               material, is_liquid(materials[material])});
        }
    }
}

MaterialId Solids::material_around(const Snapshot& snapshot, const glm::dvec3& point) const {
    std::pair innermost{endless, air};
    for (const Solid& solid : solids_) {
        innermost = std::min(innermost, {solid.depth_of(snapshot, point), solid.material});
    }
    return innermost.second;
}

double Solids::Solid::depth_of(const Snapshot& snapshot, const glm::dvec3& point) const {
    const auto sound_along = [&](const glm::dvec3& direction) {
        return sound(*shell.first, shell.second, Line{point, direction}.in(object_from_world));
    };
    const Line upwards = Line{point, probes.front()}.in(object_from_world);
    const auto [entry, exit] = upwards.span_in(box);
    if (std::max(entry, 0.0) > exit || (entry > 0.0 && !is_liquid)) {
        return endless;
    }
    const Sounding plumb = sound_along(probes.front());
    if (plumb.exits[0] > 0 && plumb.exits[1] > 0) {
        return std::ranges::min(plumb.nearest);
    }
    // A room under a pool is dry.
    const auto sees_its_back = [&](const glm::dvec3& direction) {
        const Sounding above = sound_along(direction);
        return above.exits[0] > 0 &&
               is_unobstructed(snapshot, {point, 0.999 * above.nearest[0] * direction});
    };
    return is_liquid && plumb.exits[0] > 0 && std::ranges::any_of(probes, sees_its_back)
               ? plumb.nearest[0]
               : endless;
}

} // namespace luxel::scene
