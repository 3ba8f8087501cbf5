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
        best = instance.grid->highest(
            [&](const CellBox& cells) {
                return reach_of_box(local, cells.min, cells.max) + local.w;
            },
            best);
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
