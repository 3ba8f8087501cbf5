#include "support/tube.hpp"

#include "oracle/voxel_walk.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <unordered_set>

namespace luxel::testing {
namespace {

using oracle::Span;

/// The stretches of the tube that come near a chunk, in order. Between them there is only air.
std::vector<Span> crowded_stretches(const Tube& tube, const scene::VoxelGrid& grid) {
    constexpr double margin = 2.0;
    std::vector<Span> near_chunks;
    for (const auto& [key, chunk] : grid.chunks()) {
        const glm::dvec3 corner = key * scene::chunk_side;
        const Span span = tube.near_box(corner - margin, corner + (scene::chunk_side + margin));
        if (!span.empty()) {
            near_chunks.push_back(span);
        }
    }
    std::ranges::sort(near_chunks, {}, &Span::begin);
    std::vector<Span> merged;
    for (const Span& span : near_chunks) {
        if (merged.empty() || span.begin > merged.back().end) {
            merged.push_back(span);
        }
        merged.back().end = std::max(merged.back().end, span.end);
    }
    return merged;
}

/// The cells of `medium` within tolerance of the point at `distance`.
std::vector<glm::ivec3> cells_around(const Tube& tube, const scene::VoxelGrid& grid,
                                     scene::MaterialId medium, double distance) {
    const glm::dvec3 point = tube.ray().at(distance);
    const glm::ivec3 low = glm::floor(point - tube.tolerance_at(point));
    const glm::ivec3 high = glm::floor(point + tube.tolerance_at(point));
    std::vector<glm::ivec3> cells;
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                if (grid.at({x, y, z}) == medium) {
                    cells.emplace_back(x, y, z);
                }
            }
        }
    }
    return cells;
}

void flood(const Tube& tube, const scene::VoxelGrid& grid, scene::MaterialId medium,
           const Span& stretch, Reach& reach) {
    std::vector<glm::ivec3> open = cells_around(tube, grid, medium, stretch.begin);
    std::unordered_set<glm::ivec3, scene::CoordinateHash> seen(open.begin(), open.end());
    while (!open.empty()) {
        const glm::ivec3 cell = open.back();
        open.pop_back();
        reach.distance = std::max(reach.distance, tube.near_cell(cell).end);
        for (std::uint8_t face = 0; face < 6; ++face) {
            const glm::ivec3 step = oracle::face_normal(face);
            const Span crossing = tube.near_face(cell, face);
            const bool backwards =
                glm::dot(glm::dvec3(step), tube.ray().direction) < -angular_tolerance;
            if (backwards || crossing.empty() || crossing.begin > stretch.end) {
                continue;
            }
            const scene::MaterialId next = grid.at(cell + step);
            if (next == medium) {
                if (seen.insert(cell + step).second) {
                    open.push_back(cell + step);
                }
            } else if (next == scene::air) {
                reach.faces.emplace_back(cell, face);
            } else {
                reach.faces.emplace_back(cell + step, face ^ 1U);
            }
        }
    }
}

} // namespace

double Tube::tolerance_at(const glm::dvec3& point) const {
    return base_tolerance + (glm::distance(point, eye_) * angular_tolerance);
}

Span Tube::near_box(const glm::dvec3& low, const glm::dvec3& high) const {
    const double tolerance = tolerance_at((low + high) / 2.0);
    return oracle::clip(ray_, low - tolerance, high + tolerance);
}

Span Tube::near_cell(const glm::ivec3& cell) const {
    return near_box(cell, cell + 1);
}

Span Tube::near_face(const glm::ivec3& cell, std::uint8_t face) const {
    const glm::ivec3 normal = oracle::face_normal(face);
    return near_box(cell + glm::max(normal, 0), cell + 1 + glm::min(normal, 0));
}

Reach reach_of(const Tube& tube, const scene::VoxelGrid& grid, scene::MaterialId medium) {
    Reach reach;
    for (const Span& stretch : crowded_stretches(tube, grid)) {
        flood(tube, grid, medium, stretch, reach);
        if (reach.distance < stretch.end) {
            return reach;
        }
    }
    reach.distance = oracle::infinity;
    return reach;
}

} // namespace luxel::testing
