#include "surface/packed_tree.hpp"

#include "surface/leaf_block.hpp"
#include "surface/skip_distances.hpp"

#include <glm/common.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <map>

namespace luxel::surface {
namespace {

// A directory may have this many entries, or this many for each block, before it grows a level.
constexpr std::int64_t free_directory_entries = 1 << 17;
constexpr std::int64_t directory_entries_per_block = 8;

struct PlacedBlock {
    /// The low cell, counted from the tree's corner.
    glm::ivec3 cell{0};
    LeafBlock block;
};

/// The blocks that hold something.
std::vector<PlacedBlock> encode_blocks(const scene::VoxelGrid& grid, const glm::ivec3& corner) {
    std::vector<std::pair<glm::ivec3, const scene::Chunk*>> chunks;
    for (const auto& [key, chunk] : grid.chunks()) {
        chunks.emplace_back(key * scene::chunk_side, chunk);
    }
    std::vector<PlacedBlock> blocks(8 * chunks.size());
    tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t index) {
        const auto& [chunk_corner, chunk] = chunks[index / 8];
        const glm::ivec3 cell = chunk_corner + (scene::cube_position(index % 8, 1) << block_shift);
        blocks[index] = {cell - corner, encode_leaf_block(*chunk, cell)};
    });
    std::erase_if(blocks, [](const PlacedBlock& placed) { return placed.block.occupied == 0; });
    return blocks;
}

class TreeAssembler {
public:
    explicit TreeAssembler(PackedTrees& trees) : trees_(&trees) {}

    /// The node above `blocks`, whose children are 2^shift cells on a side.
    shared::TreeNode node(std::span<PlacedBlock*> blocks, int shift) {
        if (shift == leaf_shift) {
            return make_node(blocks.front()->block.occupied, store(blocks.front()->block));
        }
        std::map<std::size_t, std::vector<PlacedBlock*>> children;
        for (PlacedBlock* block : blocks) {
            children[scene::cube_index(block->cell >> shift, 2)].push_back(block);
        }
        const std::size_t first = trees_->nodes.size();
        trees_->nodes.resize(first + children.size());
        std::uint64_t occupied = 0;
        std::size_t place = first;
        for (auto& [index, below] : children) {
            occupied |= std::uint64_t{1} << index;
            const shared::TreeNode child = node(below, shift - 2);
            trees_->nodes[place++] = child;
        }
        return make_node(occupied, first);
    }

private:
    static shared::TreeNode make_node(std::uint64_t occupied, std::size_t children) {
        return {.occupied = glm::uvec2(occupied, occupied >> 32U),
                .children = static_cast<std::uint32_t>(children)};
    }

    /// Solid blocks of one material collapse into one copy.
    std::size_t store(LeafBlock& block) {
        const std::size_t place = trees_->leaves.size() / 2;
        if (block.solid != scene::air && !solids_.emplace(block.solid, place).second) {
            return solids_[block.solid];
        }
        trees_->leaves.insert(trees_->leaves.end(), block.words.begin(), block.words.end());
        block.words = std::vector<std::uint32_t>();
        return place;
    }

    PackedTrees* trees_;
    std::map<scene::MaterialId, std::size_t> solids_;
};

std::int64_t volume(const glm::ivec3& size) {
    return std::int64_t{size.x} * size.y * size.z;
}

glm::ivec3 directory_size(const TreeShape& shape, int entry_shift) {
    return (glm::max(shape.size - 1, 0) >> entry_shift) + 1;
}

void append_tree(PackedTrees& trees, TreeShape& shape, std::span<PlacedBlock> blocks) {
    const int entry_shift = 2 * static_cast<int>(trees.levels);
    const glm::ivec3 size = shape.directory_size = directory_size(shape, entry_shift);
    const auto entry_count = static_cast<std::size_t>(volume(size));
    shape.directory = static_cast<std::uint32_t>(trees.nodes.size());
    trees.nodes.resize(shape.directory + entry_count);

    std::map<std::size_t, std::vector<PlacedBlock*>> entries;
    for (PlacedBlock& block : blocks) {
        const glm::ivec3 at = block.cell >> entry_shift;
        entries[at.x + (size.x * (at.y + (size.y * at.z)))].push_back(&block);
    }
    TreeAssembler assembler(trees);
    for (auto& [entry, below] : entries) {
        const shared::TreeNode node = assembler.node(below, entry_shift - 2);
        trees.nodes[shape.directory + entry] = node;
    }
    // A skip may leave the tree, but not the range that the tracer's arithmetic is exact in.
    add_skip_distances(std::span(trees.nodes).subspan(shape.directory, entry_count), size,
                       scene::max_grid_side >> entry_shift);
}

} // namespace

PackedTrees pack_trees(std::span<const scene::VoxelGrid* const> grids) {
    PackedTrees trees;
    std::vector<std::vector<PlacedBlock>> blocks;
    for (const scene::VoxelGrid* grid : grids) {
        TreeShape& shape = trees.shapes.emplace_back();
        shape.corner = grid->bounds().min & -(1 << block_shift);
        shape.size = grid->bounds().max - shape.corner;
        blocks.push_back(encode_blocks(*grid, shape.corner));
        const std::int64_t most_entries = std::max(
            free_directory_entries, directory_entries_per_block * std::ssize(blocks.back()));
        while (volume(directory_size(shape, 2 * static_cast<int>(trees.levels))) > most_entries) {
            ++trees.levels;
        }
    }
    for (std::size_t index = 0; index < grids.size(); ++index) {
        append_tree(trees, trees.shapes[index], blocks[index]);
    }
    return trees;
}

} // namespace luxel::surface
