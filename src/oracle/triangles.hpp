#pragma once

#include "oracle/ray.hpp"
#include "scene/snapshot.hpp"

#include <glm/mat3x3.hpp>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace luxel::oracle {

/// One triangle of one instance.
struct Triangle {
    /// In world space, a column each, in the primitive's order.
    glm::dmat3 corners{0.0};
    const scene::Primitive* primitive = nullptr;
    glm::uvec3 vertices{0};
    /// In Snapshot::meshes.
    std::uint32_t instance = 0;
    /// Within its mesh.
    std::uint32_t number = 0;
};

/// Where a ray meets a triangle.
struct Crossing {
    const Triangle* triangle = nullptr;
    /// Of the corners; they sum to 1.
    glm::dvec3 weights{0.0};
    double distance = 0.0;
};

/// Every triangle of a snapshot, copied into world space under a tree of boxes. The snapshot must
/// outlive it.
class Triangles {
public:
    using Filter = std::function<bool(const Crossing&)>;

    explicit Triangles(const scene::Snapshot& snapshot);

    /// The nearest crossing that `stops` the ray. No ray slips between triangles that share an edge
    /// or a corner.
    [[nodiscard]] std::optional<Crossing> first(const Ray& ray, const Filter& stops) const;

    /// Null if there is no such triangle.
    [[nodiscard]] const Triangle* find(std::size_t instance, std::size_t number) const;

private:
    struct Node {
        Bounds box;
        /// Of a leaf.
        std::span<const std::uint32_t> triangles;
        /// The first child follows its parent.
        std::size_t second_child = 0;
    };

    Bounds add_nodes(std::span<std::uint32_t> triangles, std::span<const glm::vec3> centres);

    std::vector<Triangle> triangles_;
    /// Where each instance's triangles begin, and then where the last one's end.
    std::vector<std::size_t> starts_{0};
    std::vector<std::uint32_t> leaf_order_;
    std::vector<Node> nodes_;
};

} // namespace luxel::oracle
