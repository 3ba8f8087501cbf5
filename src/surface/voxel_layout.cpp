#include "surface/voxel_layout.hpp"

#include "surface/linear_map.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace luxel::surface {
namespace {

bool is_upright(const scene::GridInstance& instance) {
    const double size = instance.world_from_cells[0].x;
    return size > 0.0 && glm::dmat3(instance.world_from_cells) == glm::dmat3(size);
}

shared::Grid place(const scene::GridInstance& instance, const TreeShape& tree,
                   const glm::dvec3& origin) {
    const glm::dmat3 render_from_cells(instance.world_from_cells);
    const glm::dmat3 cells_from_render = glm::inverse(render_from_cells);
    const glm::dvec3 origin_in_cells = cells_from_render * (origin - instance.world_from_cells[3]);
    const glm::ivec3& corner = tree.room.min;
    // Rays leave at the last filled cell, whatever room lies beyond.
    const CellBox& filled = instance.grid->bounds();
    const glm::ivec3 end = filled.empty() ? corner : filled.max;
    const glm::dvec3 anchor =
        glm::clamp(glm::round(origin_in_cells), glm::dvec3(corner), glm::dvec3(end));
    const glm::uvec3 directory(tree.directory_size);
    return {.size = end - corner,
            .directory = tree.directory,
            .directory_row = directory.x,
            .directory_slice = directory.x * directory.y,
            .material_base = instance.material_base,
            .anchor_distance = static_cast<float>(glm::distance(anchor, origin_in_cells)),
            .anchor_cell = glm::ivec3(anchor) - corner,
            .anchor_position = render_from_cells * (anchor - origin_in_cells),
            .render_from_cells = linear_map(render_from_cells),
            .cells_from_render = linear_map(cells_from_render)};
}

} // namespace

VoxelLayout::VoxelLayout(const scene::Snapshot& snapshot, const glm::dvec3& origin)
    : is_lone_grid(snapshot.meshes.empty() && snapshot.grids.size() == 1), trees(snapshot.grids),
      corners(snapshot.grids.size()) {
    follow(snapshot, origin);
}

void VoxelLayout::follow(const scene::Snapshot& snapshot, const glm::dvec3& origin) {
    is_lone_grid = is_lone_grid && is_upright(snapshot.grids.front());
    trees.follow(snapshot.grids);
    for (std::size_t index = 0; index < snapshot.grids.size(); ++index) {
        grids.set(index, place(snapshot.grids[index], trees.shape_of(index), origin));
        corners[index] = trees.shape_of(index).room.min;
    }
}

} // namespace luxel::surface
