#include "surface/layout.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>

namespace luxel::surface {
namespace {

constexpr std::uint32_t triangle_number_bits = 32;
// Areas and squared distances within this are still floats.
constexpr double widest_scene = 1e15;

template <typename... Arrays> std::uint64_t bytes_of(const Arrays&... arrays) {
    return (std::span(arrays).size_bytes() + ...);
}

Bounds checked_bounds(const scene::Snapshot& world) {
    const Bounds bounds = world.bounds();
    if (!bounds.empty() && !(glm::distance(bounds.min, bounds.max) <= widest_scene)) {
        throw InputError(fmt::format("the scene is more than {:g} metres across", widest_scene));
    }
    return bounds;
}

} // namespace

glm::dvec3 render_origin(const Bounds& bounds, const glm::dvec3& eye) {
    return bounds.empty() ? eye : glm::clamp(eye, bounds.min, bounds.max);
}

Layout::Layout(const scene::Snapshot& world, const RenderSettings& settings)
    : snapshot(&world), bounds(checked_bounds(world)),
      origin(render_origin(bounds, settings.camera.eye)),
      materials(world, settings.materials, settings.texture_filter), voxels(world, origin),
      meshes(world, materials.shown, origin) {
    glm::uvec3& bits = parameters.cell_bits;
    for (const shared::Grid& grid : voxels.grids) {
        for (int axis = 0; axis < 3; ++axis) {
            bits[axis] = std::max<std::uint32_t>(bits[axis], std::bit_width(grid.size[axis]));
        }
        const shared::LinearMap& edges = grid.render_from_cells;
        parameters.coarsest_cell = std::max({parameters.coarsest_cell, glm::length(edges.x),
                                             glm::length(edges.y), glm::length(edges.z)});
    }
    parameters.instance_shift =
        shared::face_bits + std::max(bits.x + bits.y + bits.z, triangle_number_bits);
    parameters.grid_count = static_cast<std::uint32_t>(voxels.grids.size());
    if (voxels.is_lone_grid) {
        parameters.lone_grid = voxels.grids.front();
    }

    const std::uint64_t most_instances = std::uint64_t{1} << (64 - parameters.instance_shift);
    if (world.grids.size() + world.meshes.size() > most_instances) {
        throw InputError(fmt::format("beside so wide a voxel world, a scene may have {} instances",
                                     most_instances));
    }
}

std::uint64_t Layout::device_bytes() const {
    std::uint64_t bytes = bytes_of(voxels.trees.nodes, voxels.trees.leaves, voxels.grids,
                                   meshes.vertices, meshes.extras, meshes.triangles, meshes.parts,
                                   meshes.transforms, materials.records, materials.texture_uses);
    for (const gpu::TextureImage& image : materials.images) {
        for (const auto& level : image.levels) {
            bytes += level.size();
        }
    }
    return bytes;
}

} // namespace luxel::surface
