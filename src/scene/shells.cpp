#include "scene/shells.hpp"

#include "scene/solids.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <oneapi/tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

namespace luxel::scene {
namespace {

/// Sums over triangles.
struct Area {
    double whole = 0.0;
    /// Of area times normal, times centre, and times the dot product of those two.
    glm::dvec3 directed{0.0};
    glm::dvec3 moment{0.0};
    double flux = 0.0;

    [[nodiscard]] static Area of(const Primitive& primitive, const glm::uvec3& corners) {
        const glm::dvec3 a = primitive.positions[corners.x];
        const glm::dvec3 b = primitive.positions[corners.y];
        const glm::dvec3 c = primitive.positions[corners.z];
        const glm::dvec3 normal = glm::cross(b - a, c - a) / 2.0;
        const double size = glm::length(normal);
        return {size, normal, size * (a + b + c) / 3.0, glm::dot(a, normal)};
    }

    Area& operator+=(const Area& more) {
        return *this = {whole + more.whole, directed + more.directed, moment + more.moment,
                        flux + more.flux};
    }

    /// Its size is exact for a flat one, or for a transform that scales all axes alike.
    [[nodiscard]] Area placed(const glm::dmat4x3& transform) const {
        const glm::dmat3 linear(transform);
        const double growth = std::abs(glm::determinant(linear));
        const glm::dvec3 turned = growth * directed * glm::inverse(linear);
        const double size =
            glm::length(turned) + ((whole - glm::length(directed)) * std::cbrt(growth * growth));
        return {size, turned,
                whole > 0.0 ? size * (transform * glm::dvec4(moment / whole, 1.0)) : moment,
                (growth * flux) + glm::dot(transform[3], turned)};
    }

    [[nodiscard]] bool is_closed() const { return glm::length(directed) <= 1e-5 * whole; }
    /// Up to a quarter of a cylinder.
    [[nodiscard]] bool is_flat() const { return glm::length(directed) >= 0.9 * whole; }

    /// Its parts face away from each other, and lie about as close as they are wide, or closer.
    [[nodiscard]] bool encloses() const {
        const double side = whole / 2.0;
        const double gap = std::abs(flux - glm::dot(moment / whole, directed)) / side;
        return glm::length(directed) <= 0.25 * whole && gap <= 1.5 * std::sqrt(side);
    }
};

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    [[nodiscard]] std::size_t root_of(std::size_t item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }

    void join(std::size_t first, std::size_t second) {
        const std::size_t root = root_of(first);
        parents_[root_of(second)] = root;
    }

private:
    std::vector<std::size_t> parents_;
};

/// Numbers vertices through the primitives, and joins those that lie in one place.
DisjointSets welded(std::span<const Primitive* const> primitives) {
    std::vector<std::pair<std::array<float, 3>, std::size_t>> vertices;
    for (const Primitive* primitive : primitives) {
        for (const glm::vec3& position : primitive->positions) {
            vertices.emplace_back(std::array{position.x, position.y, position.z}, vertices.size());
        }
    }
    tbb::parallel_sort(vertices);
    DisjointSets sets(vertices.size());
    for (std::size_t rank = 1; rank < vertices.size(); ++rank) {
        if (vertices[rank].first == vertices[rank - 1].first) {
            sets.join(vertices[rank - 1].second, vertices[rank].second);
        }
    }
    return sets;
}

/// Nothing unless every connected piece is flat.
std::optional<Area> area_of_sheets(std::span<const Primitive* const> primitives) {
    const auto for_each_triangle = [&](const auto& visit) {
        std::size_t first = 0;
        for (const Primitive* primitive : primitives) {
            for (const glm::uvec3& corners : primitive->triangles) {
                visit(*primitive, corners, first);
            }
            first += primitive->positions.size();
        }
    };
    DisjointSets sets = welded(primitives);
    for_each_triangle([&](const Primitive&, const glm::uvec3& corners, std::size_t first) {
        sets.join(first + corners.x, first + corners.y);
        sets.join(first + corners.x, first + corners.z);
    });
    std::map<std::size_t, Area> pieces;
    for_each_triangle(
        [&](const Primitive& primitive, const glm::uvec3& corners, std::size_t first) {
            pieces[sets.root_of(first + corners.x)] += Area::of(primitive, corners);
        });
    Area all;
    for (const auto& [root, piece] : pieces) {
        if (!piece.is_flat()) {
            return std::nullopt;
        }
        all += piece;
    }
    return all;
}

bool is_solid_glass(const Material& material) {
    return bounds_a_volume(material) && !is_liquid(material);
}

using Sheets = std::map<MaterialId, std::optional<Area>>;

Sheets sheets_of(const MeshInstance& instance, std::span<const Material> materials) {
    std::map<MaterialId, std::vector<const Primitive*>> by_material;
    for (const Primitive& primitive : instance.mesh->primitives) {
        by_material[instance.material_base + primitive.material].push_back(&primitive);
    }
    Sheets sheets;
    for (const auto& [material, primitives] : by_material) {
        if (is_solid_glass(materials[material])) {
            sheets[material] = area_of_sheets(primitives);
        }
    }
    return sheets;
}

} // namespace

bool is_closed(const Primitive& primitive) {
    Area area;
    for (const glm::uvec3& corners : primitive.triangles) {
        area += Area::of(primitive, corners);
    }
    return area.is_closed();
}

std::vector<MaterialId> glass_of_sheets(const Snapshot& snapshot) {
    if (std::ranges::none_of(snapshot.materials, is_solid_glass)) {
        return {};
    }
    std::map<std::pair<const Mesh*, MaterialId>, Sheets> by_mesh;
    Sheets in_world;
    for (const MeshInstance& instance : snapshot.meshes) {
        const auto [own, is_new] =
            by_mesh.try_emplace({instance.mesh.get(), instance.material_base});
        if (is_new) {
            own->second = sheets_of(instance, snapshot.materials);
        }
        for (const auto& [material, area] : own->second) {
            std::optional<Area>& sum = in_world.try_emplace(material, Area()).first->second;
            if (sum && area) {
                *sum += area->placed(instance.world_from_object);
            } else {
                sum.reset();
            }
        }
    }
    std::vector<MaterialId> materials;
    for (const auto& [material, area] : in_world) {
        if (area && area->whole > 0.0 && !area->encloses()) {
            materials.push_back(material);
        }
    }
    return materials;
}

} // namespace luxel::scene
