#include "model/voxels.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace luxel::view {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
// A box is sampled at so many cells along an axis at most, so that tiny voxels stay quick.
constexpr int most_probes = 24;

glm::ivec3 cell_at(const glm::dvec3& point) {
    constexpr double furthest_cell = 1 << 30;
    return {glm::clamp(glm::floor(point), -furthest_cell, furthest_cell)};
}

int least_axis(const glm::dvec3& values) {
    const int axis = values.y < values.x ? 1 : 0;
    return values.z < values[axis] ? 2 : axis;
}

/// How far the ray goes to the planes at `planes`, on each axis that it moves along.
glm::dvec3 distances_to(const Ray& ray, const glm::ivec3& planes, double otherwise) {
    return glm::mix((glm::dvec3(planes) - ray.origin) / ray.direction, glm::dvec3(otherwise),
                    glm::equal(ray.direction, glm::dvec3(0.0)));
}

bool holds(const CellBox& box, const glm::ivec3& cell) {
    return !box.within({cell, cell + 1}).empty();
}

} // namespace

glm::dvec4 corner_of(const glm::dvec3& min, const glm::dvec3& max, int index) {
    return {glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)), 1.0};
}

Voxels::Voxels(Scene scene) : scene_(std::move(scene)) {
    for (std::uint32_t grid = 0; grid < scene_.instance_count() && scene_.is_grid(grid); ++grid) {
        grids_.push_back(
            {grid, scene_.filled_cells(grid), glm::inverse(glm::dmat4(scene_.transform(grid)))});
    }
}

std::optional<VoxelHit> Voxels::cast(const Ray& ray) const {
    std::optional<VoxelHit> nearest;
    for (const Grid& grid : grids_) {
        const Ray in_cells{grid.cells_from_world * glm::dvec4(ray.origin, 1.0),
                           grid.cells_from_world * glm::dvec4(ray.direction, 0.0)};
        const std::optional<VoxelHit> hit = cast(grid, in_cells);
        if (hit && (!nearest || hit->distance < nearest->distance)) {
            nearest = hit;
        }
    }
    return nearest;
}

std::optional<VoxelHit> Voxels::cast(const Grid& grid, const Ray& ray) const {
    // The walk starts in a border of empty cells, so that every hit has a cell before it.
    const CellBox box{grid.filled.min - 1, grid.filled.max + 1};
    const glm::bvec3 rises = glm::greaterThan(ray.direction, glm::dvec3(0.0));
    const glm::dvec3 entries = distances_to(
        ray, glm::ivec3(glm::mix(glm::dvec3(box.max), glm::dvec3(box.min), rises)), -never);
    const double start = std::max({0.0, entries.x, entries.y, entries.z});
    const double nudge = 1e-3 / glm::length(ray.direction);

    glm::ivec3 cell = cell_at(ray.origin + (ray.direction * (start + nudge)));
    while (holds(box, cell)) {
        const glm::dvec3 exits = distances_to(ray, cell + glm::ivec3(rises), never);
        const int axis = least_axis(exits);
        const glm::ivec3 before = cell;
        cell[axis] += rises[axis] ? 1 : -1;
        if (holds(grid.filled, cell) && scene_.material_at(grid.number, cell) != no_material) {
            return VoxelHit{grid.number, cell, before, exits[axis]};
        }
    }
    return std::nullopt;
}

std::optional<VoxelHit> Voxels::cast_on_plane(const Ray& ray, double height) const {
    if (grids_.empty() || ray.direction.y >= 0.0 || ray.origin.y <= height) {
        return std::nullopt;
    }
    const double distance = (height - ray.origin.y) / ray.direction.y;
    const glm::dmat4& cells_from_world = grids_.front().cells_from_world;
    const glm::dvec3 point =
        cells_from_world * glm::dvec4(ray.origin + (ray.direction * distance), 1.0);
    const glm::dvec3 half_up = 0.5 * glm::normalize(glm::dvec3(cells_from_world[1]));
    return VoxelHit{0, cell_at(point - half_up), cell_at(point + half_up), distance};
}

bool Voxels::overlaps(const Bounds& box) const {
    return std::ranges::any_of(grids_, [&](const Grid& grid) {
        Bounds in_cells;
        for (int corner = 0; corner < 8; ++corner) {
            in_cells.include(grid.cells_from_world * corner_of(box.min, box.max, corner));
        }
        return has_cell_in(grid,
                           grid.filled.within({cell_at(in_cells.min), cell_at(in_cells.max) + 1}));
    });
}

bool Voxels::has_cell_in(const Grid& grid, const CellBox& cells) const {
    if (cells.empty()) {
        return false;
    }
    const glm::ivec3 stride = (cells.size() + most_probes - 1) / most_probes;
    for (int y = cells.min.y; y < cells.max.y; y += stride.y) {
        for (int z = cells.min.z; z < cells.max.z; z += stride.z) {
            for (int x = cells.min.x; x < cells.max.x; x += stride.x) {
                if (scene_.material_at(grid.number, {x, y, z}) != no_material) {
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace luxel::view
