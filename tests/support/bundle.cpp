#include "support/bundle.hpp"

#include "support/tube.hpp"

#include <algorithm>

namespace luxel::testing {
namespace {

glm::dvec3 area_vector(const glm::dmat3& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// The corners' weights at the triangle's nearest point to `point`.
glm::dvec3 nearest_weights(const glm::dmat3& corners, const glm::dvec3& point) {
    const glm::dvec3 area = area_vector(corners);
    glm::dvec3 in_plane{0.0};
    std::array<glm::dvec3, 3> on_edges{};
    for (int opposite = 0; opposite < 3; ++opposite) {
        const int from = (opposite + 1) % 3;
        const int to = (opposite + 2) % 3;
        const glm::dvec3 edge = corners[to] - corners[from];
        const glm::dvec3 offset = point - corners[from];
        in_plane[opposite] = glm::dot(glm::cross(edge, offset), area) / glm::dot(area, area);
        const double along = std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0, 1.0);
        on_edges.at(opposite)[from] = 1.0 - along;
        on_edges.at(opposite)[to] = along;
    }
    if (in_plane.x >= 0.0 && in_plane.y >= 0.0 && in_plane.z >= 0.0) {
        return in_plane;
    }
    return std::ranges::min(on_edges, {}, [&](const glm::dvec3& weights) {
        return glm::distance(corners * weights, point);
    });
}

} // namespace

double Bundle::tolerance_at(double distance) const {
    return (scene_size_ + distance) * angular_tolerance;
}

std::vector<oracle::Ray> Bundle::rays() const {
    constexpr int spokes = 12;
    std::vector<oracle::Ray> rays{ray_};
    for (const double share : {1.0, 0x1p-2, 0x1p-4, 0x1p-6}) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const glm::dvec3 stray = oracle::across(ray_.direction, (spoke + share) / spokes) *
                                     share * angular_tolerance;
            rays.push_back(
                {ray_.origin + (stray * scene_size_), glm::normalize(ray_.direction + stray)});
        }
    }
    return rays;
}

bool Bundle::touches(const oracle::Triangle& triangle, double distance) const {
    const glm::dvec3 point = ray_.at(distance);
    const glm::dvec3 nearest = triangle.corners * nearest_weights(triangle.corners, point);
    return glm::distance(nearest, point) <= tolerance_at(distance);
}

oracle::Crossing nearest_crossing(const oracle::Triangle& triangle, const oracle::Ray& ray) {
    const glm::dvec3 area = area_vector(triangle.corners);
    const double distance =
        glm::dot(triangle.corners[0] - ray.origin, area) / glm::dot(ray.direction, area);
    return {&triangle, nearest_weights(triangle.corners, ray.at(distance)), distance};
}

} // namespace luxel::testing
