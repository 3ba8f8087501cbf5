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
    const glm::dvec3 anchor = glm::clamp(glm::round(origin_in_cells), glm::dvec3(tree.corner),
                                         glm::dvec3(tree.corner + tree.size));
    const glm::uvec3 directory(tree.directory_size);
    return {.size = tree.size,
            .directory = tree.directory,
            .directory_row = directory.x,
            .directory_slice = directory.x * directory.y,
            .material_base = instance.material_base,
            .anchor_distance = static_cast<float>(glm::distance(anchor, origin_in_cells)),
            .anchor_cell = glm::ivec3(anchor) - tree.corner,
            .anchor_position = render_from_cells * (anchor - origin_in_cells),
            .render_from_cells = linear_map(render_from_cells),
            .cells_from_render = linear_map(cells_from_render)};
}

} // namespace

VoxelLayout::VoxelLayout(const scene::Snapshot& snapshot, const glm::dvec3& origin)
    : is_lone_grid(snapshot.meshes.empty() && snapshot.grids.size() == 1 &&
                   is_upright(snapshot.grids.front())) {
    std::vector<const scene::VoxelGrid*> distinct;
    std::map<const scene::VoxelGrid*, std::size_t> tree_of;
    for (const scene::GridInstance& instance : snapshot.grids) {
        if (tree_of.emplace(instance.grid.get(), distinct.size()).second) {
            distinct.push_back(instance.grid.get());
        }
    }
    trees = pack_trees(distinct);
    for (const scene::GridInstance& instance : snapshot.grids) {
        const TreeShape& tree = trees.shapes[tree_of[instance.grid.get()]];
        grids.push_back(place(instance, tree, origin));
        corners.push_back(tree.corner);
    }
}

} // namespace luxel::surface
