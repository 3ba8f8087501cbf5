#include "scene/shells.hpp"

#include "scene/solids.hpp"

#include <glm/geometric.hpp>
#include <oneapi/tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <utility>

namespace luxel::scene {
namespace {

/// Sums over triangles.
struct Area {
    glm::dvec3 directed{0.0};
    double whole = 0.0;

    void add(const Primitive& primitive, const glm::uvec3& corners) {
        const glm::dvec3 first = primitive.positions[corners.x];
        const glm::dvec3 normal = glm::cross(glm::dvec3(primitive.positions[corners.y]) - first,
                                             glm::dvec3(primitive.positions[corners.z]) - first);
        directed += normal;
        whole += glm::length(normal);
    }

    [[nodiscard]] bool is_closed() const { return glm::length(directed) <= 1e-5 * whole; }
    /// Up to a quarter of a cylinder.
    [[nodiscard]] bool is_flat() const { return glm::length(directed) >= 0.9 * whole; }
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

bool are_sheets(std::span<const Primitive* const> primitives) {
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
            pieces[sets.root_of(first + corners.x)].add(primitive, corners);
        });
    return std::ranges::all_of(pieces, [](const auto& piece) { return piece.second.is_flat(); });
}

} // namespace

bool is_closed(const Primitive& primitive) {
    Area area;
    for (const glm::uvec3& corners : primitive.triangles) {
        area.add(primitive, corners);
    }
    return area.is_closed();
}

std::vector<MaterialId> glass_of_sheets(const Snapshot& snapshot) {
    const auto is_glass = [](const Material& material) {
        return bounds_a_volume(material) && !is_liquid(material);
    };
    if (std::ranges::none_of(snapshot.materials, is_glass)) {
        return {};
    }
    std::set<std::pair<const Mesh*, MaterialId>> seen;
    std::map<MaterialId, bool> is_of_sheets;
    for (const MeshInstance& instance : snapshot.meshes) {
        if (!seen.emplace(instance.mesh.get(), instance.material_base).second) {
            continue;
        }
        std::map<MaterialId, std::vector<const Primitive*>> by_material;
        for (const Primitive& primitive : instance.mesh->primitives) {
            by_material[instance.material_base + primitive.material].push_back(&primitive);
        }
        for (const auto& [material, primitives] : by_material) {
            bool& verdict =
                is_of_sheets.try_emplace(material, is_glass(snapshot.materials[material]))
                    .first->second;
            verdict = verdict && are_sheets(primitives);
        }
    }
    std::vector<MaterialId> materials;
    for (const auto& [material, verdict] : is_of_sheets) {
        if (verdict) {
            materials.push_back(material);
        }
    }
    return materials;
}

} // namespace luxel::scene
