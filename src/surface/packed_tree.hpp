#pragma once

#include "scene/voxel_grid.hpp"
#include "surface/surfaces.h"

#include <span>
#include <vector>

namespace luxel::surface {

/// Where a tree lies and how it is divided.
struct TreeShape {
    /// The grid's cell that the tree counts from.
    glm::ivec3 corner{0};
    glm::ivec3 size{0};
    glm::ivec3 directory_size{1};
    /// The directory's first entry among the nodes.
    std::uint32_t directory = 0;
};

/// Grids in the device's form, on the host. Their trees share the pools and the number of levels.
struct PackedTrees {
    std::vector<TreeShape> shapes;
    std::uint32_t levels = 2;
    std::vector<shared::TreeNode> nodes;
    std::vector<std::uint32_t> leaves;
};

[[nodiscard]] PackedTrees pack_trees(std::span<const scene::VoxelGrid* const> grids);

} // namespace luxel::surface
