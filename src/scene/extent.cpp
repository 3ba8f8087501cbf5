#include "scene/extent.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <limits>

namespace luxel::scene {
namespace {

constexpr double nowhere = -std::numeric_limits<double>::infinity();
constexpr std::size_t triangles_per_run = 128;

double reach_of_box(const glm::dvec3& direction, const glm::dvec3& min, const glm::dvec3& max) {
    return glm::dot(direction, glm::mix(min, max, glm::greaterThan(direction, glm::dvec3(0.0))));
}

/// Chunks and bricks that cannot improve on the best so far are not opened.
double reach_of_grid(const VoxelGrid& grid, const glm::dvec3& direction) {
    const auto reach_of_cube = [&](const glm::ivec3& corner, int side) {
        return reach_of_box(direction, glm::max(corner, grid.bounds().min),
                            glm::min(corner + side, grid.bounds().max));
    };
    double best = nowhere;
    const auto search_brick = [&](const Brick& brick, const glm::ivec3& corner) {
        for (std::size_t index = 0; index < std::tuple_size_v<Brick::Cells>; ++index) {
            const glm::ivec3 cell = corner + cube_position(index, brick_shift);
            if (brick.at(cell) != air) {
                best = std::max(best, reach_of_cube(cell, 1));
            }
        }
    };
    for (const auto& [key, chunk] : grid.chunks()) {
        if (reach_of_cube(key * chunk_side, chunk_side) <= best) {
            continue;
        }
        for (std::size_t index = 0; index < chunk->bricks.size(); ++index) {
            const glm::ivec3 corner = brick_corner(key, index);
            if (!chunk->bricks[index].empty() && reach_of_cube(corner, brick_side) > best) {
                search_brick(chunk->bricks[index], corner);
            }
        }
    }
    return best;
}

} // namespace

Extent::BoxedMesh::BoxedMesh(const Mesh& mesh) {
    for (const Primitive& primitive : mesh.primitives) {
        std::span<const glm::uvec3> rest = primitive.triangles;
        while (!rest.empty()) {
            Run run{.positions = primitive.positions,
                    .triangles = rest.first(std::min(triangles_per_run, rest.size()))};
            for (const glm::uvec3& triangle : run.triangles) {
                for (const std::uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
                    run.box.include(run.positions[vertex]);
                }
            }
            box.include(run.box.min);
            box.include(run.box.max);
            rest = rest.subspan(run.triangles.size());
            runs.push_back(run);
        }
    }
}

double Extent::BoxedMesh::reach(const glm::dvec3& direction, double at_least) const {
    double best = at_least;
    if (reach_of_box(direction, box.min, box.max) <= best) {
        return best;
    }
    for (const Run& run : runs) {
        if (reach_of_box(direction, run.box.min, run.box.max) <= best) {
            continue;
        }
        for (const glm::uvec3& triangle : run.triangles) {
            for (const std::uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
                best = std::max(best, glm::dot(direction, glm::dvec3(run.positions[vertex])));
            }
        }
    }
    return best;
}

Extent::Extent(const Snapshot& snapshot) : snapshot_(&snapshot) {
    for (const MeshInstance& instance : snapshot.meshes) {
        meshes_.try_emplace(instance.mesh.get(), *instance.mesh);
    }
}

double Extent::reach(const glm::dvec3& direction) const {
    // A direction times a transform is the direction in the instance's space, and in w an offset.
    double best = nowhere;
    for (const GridInstance& instance : snapshot_->grids) {
        const glm::dvec4 local = direction * instance.world_from_cells;
        best = std::max(best, reach_of_grid(*instance.grid, local) + local.w);
    }
    for (const MeshInstance& instance : snapshot_->meshes) {
        const glm::dvec4 local = direction * instance.world_from_object;
        const double so_far = best - local.w;
        if (const double further = meshes_.at(instance.mesh.get()).reach(local, so_far);
            further > so_far) {
            best = further + local.w;
        }
    }
    return best;
}

Bounds Extent::bounds() const {
    Bounds bounds;
    const glm::dmat3 axes(1.0);
    for (int axis = 0; axis < 3; ++axis) {
        // Sums with zero keep negative zeros out of reports.
        bounds.min[axis] = 0.0 - reach(-axes[axis]);
        bounds.max[axis] = 0.0 + reach(axes[axis]);
    }
    return bounds;
}

} // namespace luxel::scene
