#include "scene/triangulation.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace luxel::scene {
namespace {

/// What is left of a polygon as its ears are clipped.
class Outline {
public:
    explicit Outline(std::span<const glm::vec3> corners)
        : corners_(corners), ring_(corners.size()) {
        std::iota(ring_.begin(), ring_.end(), 0U);
        for (std::uint32_t corner = 2; corner < size(); ++corner) {
            normal_ += area_vector({0, corner - 1, corner});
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

    void remove(std::size_t place) {
        ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(place));
    }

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
    std::vector<std::uint32_t> ring_;
    glm::dvec3 normal_{0.0};
};

} // namespace

std::vector<glm::uvec3> triangulate(std::span<const glm::vec3> corners) {
    Outline outline(corners);
    std::vector<glm::uvec3> triangles;
    if (outline.is_convex()) {
        for (std::uint32_t corner = 2; corner < corners.size(); ++corner) {
            triangles.emplace_back(0, corner - 1, corner);
        }
        return triangles;
    }
    if (corners.size() > max_concave_corners) {
        throw InputError(fmt::format("a concave face has {} corners; the limit is {}",
                                     corners.size(), max_concave_corners));
    }
    std::size_t misses = 0;
    bool crosses_itself = false;
    for (std::size_t place = 0; outline.size() >= 3; place = (place + 1) % outline.size()) {
        if (crosses_itself || outline.is_ear(outline.tip(place))) {
            triangles.push_back(outline.tip(place));
            outline.remove(place);
            misses = 0;
        } else {
            // Any other polygon has an ear.
            crosses_itself = ++misses > outline.size();
        }
    }
    return triangles;
}

} // namespace luxel::scene
