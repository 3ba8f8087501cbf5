#pragma once

#include "gpu/tracked_array.hpp"
#include "scene/snapshot.hpp"
#include "surface/block_pool.hpp"
#include "surface/skip_distances.hpp"
#include "surface/surfaces.h"

#include <memory>
#include <span>
#include <vector>

namespace luxel::surface {

/// Where a tree lies and how it is divided.
struct TreeShape {
    /// The whole blocks that it can hold. It counts its cells from `room.min`.
    scene::CellBox room;
    glm::ivec3 directory_size{1};
    /// The directory's first entry among the nodes.
    std::uint32_t directory = 0;
};

/// Grids in the device's form, on the host. Their trees share the pools and the number of levels,
/// and instances of one grid share its tree until they differ.
class PackedTrees {
public:
    explicit PackedTrees(std::span<const scene::GridInstance> instances);

    /// Rewrites the blocks in which the same instances now differ.
    void follow(std::span<const scene::GridInstance> instances);

    [[nodiscard]] const TreeShape& shape_of(std::size_t instance) const {
        return trees_[tree_of_[instance]].shape;
    }
    [[nodiscard]] std::uint32_t levels() const { return levels_; }

    gpu::PooledArray<shared::TreeNode> nodes;
    BlockPool blocks;

private:
    struct Tree {
        std::shared_ptr<const scene::VoxelGrid> grid;
        TreeShape shape;
        std::size_t instance_count = 0;
    };

    /// Starts afresh from each tree's grid and room.
    void pack();
    void pack_tree(Tree& tree, std::span<const glm::ivec3> keys);
    /// Returns false, leaving the tree's nodes out of date, if only `pack` can make it fit.
    [[nodiscard]] bool change(Tree& tree, std::shared_ptr<const scene::VoxelGrid> grid);
    [[nodiscard]] bool move_directory(TreeShape& shape, const scene::CellBox& room);

    /// `keys` are cells >> block_shift. Returns the entries that were filled or emptied.
    std::vector<glm::ivec3> write_blocks(const Tree& tree, std::span<const glm::ivec3> keys);
    /// `node`, whose children are 2^shift cells on a side, with `block` at `cell`.
    [[nodiscard]] shared::TreeNode with_block(const shared::TreeNode& node, int shift,
                                              const glm::ivec3& cell, const LeafBlock& block);

    [[nodiscard]] int entry_shift() const { return 2 * static_cast<int>(levels_); }
    [[nodiscard]] Directory directory_of(const TreeShape& shape);

    std::vector<Tree> trees_;
    std::vector<std::size_t> tree_of_;
    std::uint32_t levels_ = 0;
};

} // namespace luxel::surface
