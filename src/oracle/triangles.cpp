#include "oracle/triangles.hpp"

#include <algorithm>
#include <numeric>

namespace luxel::oracle {
namespace {

constexpr std::size_t leaf_size = 4;
/// Boxes grow by this share of their coordinates, so that rounding never hides a triangle.
constexpr double box_margin = 0x1p-32;

/// Sees the world along a ray. A corner lands on the same spot whichever triangle it is part of,
/// which leaves no gap between them.
class Sight {
public:
    explicit Sight(const Ray& ray)
        : origin_(ray.origin),
          axes_(across(ray.direction, 0.0), across(ray.direction, 0.25), ray.direction) {}

    [[nodiscard]] std::optional<Crossing> cross(const Triangle& triangle) const {
        const glm::dvec3 a = (triangle.corners[0] - origin_) * axes_;
        const glm::dvec3 b = (triangle.corners[1] - origin_) * axes_;
        const glm::dvec3 c = (triangle.corners[2] - origin_) * axes_;
        const glm::dvec3 areas = glm::cross(glm::dvec3(a.x, b.x, c.x), glm::dvec3(a.y, b.y, c.y));
        const glm::dvec3 weights = areas / (areas.x + areas.y + areas.z);
        const double distance = glm::dot(weights, glm::dvec3(a.z, b.z, c.z));
        if (weights.x >= 0.0 && weights.y >= 0.0 && weights.z >= 0.0 && distance > 0.0) {
            return Crossing{&triangle, weights, distance};
        }
        return std::nullopt;
    }

private:
    glm::dvec3 origin_;
    glm::dmat3 axes_;
};

} // namespace

Triangles::Triangles(const scene::Snapshot& snapshot) {
    for (std::uint32_t instance = 0; instance < snapshot.meshes.size(); ++instance) {
        const scene::MeshInstance& placed = snapshot.meshes[instance];
        std::uint32_t number = 0;
        for (const scene::Primitive& primitive : placed.mesh->primitives) {
            const auto corner = [&](std::uint32_t vertex) {
                return placed.world_from_object * glm::dvec4(primitive.positions[vertex], 1.0);
            };
            for (const glm::uvec3& vertices : primitive.triangles) {
                const glm::dmat3 corners(corner(vertices.x), corner(vertices.y),
                                         corner(vertices.z));
                triangles_.push_back({corners, &primitive, vertices, instance, number++});
            }
        }
        starts_.push_back(triangles_.size());
    }
    std::vector<glm::vec3> centres;
    for (const Triangle& triangle : triangles_) {
        centres.emplace_back(triangle.corners * glm::dvec3(1.0 / 3.0));
    }
    leaf_order_.resize(triangles_.size());
    std::iota(leaf_order_.begin(), leaf_order_.end(), 0U);
    if (!triangles_.empty()) {
        add_nodes(leaf_order_, centres);
    }
}

Bounds Triangles::add_nodes(std::span<std::uint32_t> triangles,
                            std::span<const glm::vec3> centres) {
    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    Bounds box;
    if (triangles.size() <= leaf_size) {
        nodes_[index].triangles = triangles;
        for (const std::uint32_t triangle : triangles) {
            for (int corner = 0; corner < 3; ++corner) {
                const glm::dvec3& point = triangles_[triangle].corners[corner];
                const double margin = box_margin * glm::length(point);
                box.include(point - margin);
                box.include(point + margin);
            }
        }
    } else {
        Bounds spread;
        for (const std::uint32_t triangle : triangles) {
            spread.include(centres[triangle]);
        }
        const glm::dvec3 size = spread.max - spread.min;
        const int axis = std::ranges::max({0, 1, 2}, {}, [&](int each) { return size[each]; });
        const std::size_t half = triangles.size() / 2;
        std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half),
                                 {},
                                 [&](std::uint32_t triangle) { return centres[triangle][axis]; });
        box = add_nodes(triangles.first(half), centres);
        nodes_[index].second_child = nodes_.size();
        const Bounds second = add_nodes(triangles.subspan(half), centres);
        box.include(second.min);
        box.include(second.max);
    }
    return nodes_[index].box = box;
}

std::optional<Crossing> Triangles::first(const Ray& ray, const Filter& stops) const {
    if (nodes_.empty()) {
        return std::nullopt;
    }
    const Sight sight(ray);
    std::optional<Crossing> nearest;
    const auto is_nearer = [&](double distance) {
        return !nearest || distance < nearest->distance;
    };
    const auto search = [&](const auto& self, std::size_t index) -> void {
        const Node& node = nodes_[index];
        const Span inside = clip(ray, node.box.min, node.box.max);
        if (inside.empty() || !is_nearer(inside.begin)) {
            return;
        }
        for (const std::uint32_t triangle : node.triangles) {
            const std::optional<Crossing> crossing = sight.cross(triangles_[triangle]);
            if (crossing && is_nearer(crossing->distance) && stops(*crossing)) {
                nearest = crossing;
            }
        }
        if (node.triangles.empty()) {
            self(self, index + 1);
            self(self, node.second_child);
        }
    };
    search(search, 0);
    return nearest;
}

const Triangle* Triangles::find(std::size_t instance, std::size_t number) const {
    const bool exists =
        instance < starts_.size() - 1 && number < starts_[instance + 1] - starts_[instance];
    return exists ? &triangles_[starts_[instance] + number] : nullptr;
}

} // namespace luxel::oracle
