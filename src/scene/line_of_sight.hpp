#pragma once

#include "scene/snapshot.hpp"

#include <optional>
#include <utility>

namespace luxel::scene {

struct Line {
    glm::dvec3 point{0.0};
    glm::dvec3 direction{0.0};

    [[nodiscard]] Line in(const glm::dmat4x3& space) const {
        return {space * glm::dvec4(point, 1.0), space * glm::dvec4(direction, 0.0)};
    }
    /// Where it enters and leaves `box`, in lengths of its direction. It misses if those are out of
    /// order.
    [[nodiscard]] std::pair<double, double> span_in(const Bounds& box) const;
};

struct LineCrossing {
    /// In lengths of the line's direction; negative behind its point.
    double distance = 0.0;
    /// The line's point sees the triangle's back.
    bool is_back = false;
};

void enclose(Bounds& box, const Primitive& primitive);

[[nodiscard]] std::optional<LineCrossing> crossing_of(const Line& line, const Primitive& primitive,
                                                      const glm::uvec3& corners);

/// Whether no triangle or voxel lies within one length of the direction from the line's point.
/// Visits every distinct vertex.
[[nodiscard]] bool is_unobstructed(const Snapshot& snapshot, const Line& line);

} // namespace luxel::scene
