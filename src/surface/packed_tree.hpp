#pragma once

#include "scene/voxel_grid.hpp"
#include "surface/voxel_tree.h"

#include <span>
#include <vector>

namespace luxel::surface {

/// Where a tree lies and how it is divided.
struct TreeShape {
    /// The grid's cell that the tree counts from.
    glm::ivec3 corner{0};
    glm::ivec3 size{0};
    std::uint32_t levels = 2;
    glm::ivec3 directory_size{1};
};

/// A grid in the device's form, on the host.
struct PackedTree {
    TreeShape shape;
    std::vector<shared::TreeNode> nodes;
    std::vector<std::uint32_t> leaves;

    [[nodiscard]] std::uint64_t bytes() const {
        return std::span(nodes).size_bytes() + std::span(leaves).size_bytes();
    }
};

[[nodiscard]] PackedTree pack_tree(const scene::VoxelGrid& grid);

} // namespace luxel::surface
