#include "scene/triangulation.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace luxel::scene {
namespace {

/// A polygon, or what is left of it as its ears are clipped.
class Outline {
public:
    Outline(std::span<const std::uint32_t> ring, std::span<const glm::vec3> positions)
        : corners_(positions), ring_(ring) {
        for (std::size_t place = 2; place < size(); ++place) {
            normal_ += area_vector({ring[0], ring[place - 1], ring[place]});
        }
    }

    [[nodiscard]] std::size_t size() const { return ring_.size(); }

    /// The corner at `place` in the ring, between its neighbours.
    [[nodiscard]] glm::uvec3 tip(std::size_t place) const {
        return {ring_[(place + size() - 1) % size()], ring_[place], ring_[(place + 1) % size()]};
    }

    [[nodiscard]] bool is_convex() const {
        for (std::size_t place = 0; place < size(); ++place) {
            if (turn(tip(place)) < 0.0) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool is_ear(const glm::uvec3& ear) const {
        const auto covers = [&](std::uint32_t other) {
            const glm::vec3& point = corners_[other];
            return point != corners_[ear.x] && point != corners_[ear.y] &&
                   point != corners_[ear.z] && turn({ear.x, ear.y, other}) >= 0.0 &&
                   turn({ear.y, ear.z, other}) >= 0.0 && turn({ear.z, ear.x, other}) >= 0.0;
        };
        return turn(ear) == 0.0 || (turn(ear) > 0.0 && std::ranges::none_of(ring_, covers));
    }

    void shrink_to(std::span<const std::uint32_t> ring) { ring_ = ring; }

private:
    [[nodiscard]] glm::dvec3 area_vector(const glm::uvec3& triangle) const {
        const glm::dvec3 first = corners_[triangle.x];
        return glm::cross(glm::dvec3(corners_[triangle.y]) - first,
                          glm::dvec3(corners_[triangle.z]) - first);
    }
    /// Positive for a triangle that winds as the polygon does.
    [[nodiscard]] double turn(const glm::uvec3& triangle) const {
        return glm::dot(area_vector(triangle), normal_);
    }

    std::span<const glm::vec3> corners_;
    std::span<const std::uint32_t> ring_;
    glm::dvec3 normal_{0.0};
};

void clip_ears(Outline outline, std::vector<std::uint32_t> ring,
               std::vector<glm::uvec3>& triangles) {
    // Only the loss of a neighbour can make a corner an ear, so no corner is tried twice before.
    std::vector<std::uint8_t> is_tried(ring.size());
    std::size_t misses = 0;
    bool crosses_itself = false;
    for (std::size_t place = 0; ring.size() >= 3; place = (place + 1) % ring.size()) {
        if (crosses_itself ||
            (std::exchange(is_tried[place], 1) == 0 && outline.is_ear(outline.tip(place)))) {
            triangles.push_back(outline.tip(place));
            is_tried[(place + 1) % ring.size()] = 0;
            is_tried[(place + ring.size() - 1) % ring.size()] = 0;
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(place));
            is_tried.erase(is_tried.begin() + static_cast<std::ptrdiff_t>(place));
            outline.shrink_to(ring);
            misses = 0;
        } else if (++misses == ring.size()) {
            // Where corners coincide or lie in line, a look at all may find one yet.
            std::ranges::fill(is_tried, 0);
        } else {
            // Any other polygon has an ear.
            crosses_itself = misses > 2 * ring.size();
        }
    }
}

} // namespace

void triangulate(std::span<const std::uint32_t> polygon, std::span<const glm::vec3> positions,
                 std::vector<glm::uvec3>& triangles) {
    if (polygon.size() == 3 || Outline(polygon, positions).is_convex()) {
        for (std::size_t place = 2; place < polygon.size(); ++place) {
            triangles.emplace_back(polygon[0], polygon[place - 1], polygon[place]);
        }
        return;
    }
    if (polygon.size() > max_concave_corners) {
        throw InputError(fmt::format("a concave face has {} corners; the limit is {}",
                                     polygon.size(), max_concave_corners));
    }
    clip_ears({polygon, positions}, {polygon.begin(), polygon.end()}, triangles);
}

} // namespace luxel::scene
