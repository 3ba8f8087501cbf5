#include "surface/packed_tree.hpp"

#include "surface/leaf_block.hpp"
#include "surface/skip_distances.hpp"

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
        chunks.emplace_back(key * scene::chunk_side, chunk.get());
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
    explicit TreeAssembler(PackedTree& tree) : tree_(&tree) {}

    /// The node above `blocks`, whose children are 2^shift cells on a side.
    shared::TreeNode node(std::span<PlacedBlock*> blocks, int shift) {
        if (shift == leaf_shift) {
            return make_node(blocks.front()->block.occupied, store(blocks.front()->block));
        }
        std::map<std::size_t, std::vector<PlacedBlock*>> children;
        for (PlacedBlock* block : blocks) {
            children[scene::cube_index(block->cell >> shift, 2)].push_back(block);
        }
        const std::size_t first = tree_->nodes.size();
        tree_->nodes.resize(first + children.size());
        std::uint64_t occupied = 0;
        std::size_t place = first;
        for (auto& [index, below] : children) {
            occupied |= std::uint64_t{1} << index;
            const shared::TreeNode child = node(below, shift - 2);
            tree_->nodes[place++] = child;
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
        const std::size_t place = tree_->leaves.size() / 2;
        if (block.solid != scene::air && !solids_.emplace(block.solid, place).second) {
            return solids_[block.solid];
        }
        tree_->leaves.insert(tree_->leaves.end(), block.words.begin(), block.words.end());
        block.words = std::vector<std::uint32_t>();
        return place;
    }

    PackedTree* tree_;
    std::map<scene::MaterialId, std::size_t> solids_;
};

std::int64_t volume(const glm::ivec3& size) {
    return std::int64_t{size.x} * size.y * size.z;
}

} // namespace

PackedTree pack_tree(const scene::VoxelGrid& grid) {
    PackedTree tree;
    TreeShape& shape = tree.shape;
    shape.corner = (grid.bounds().min >> block_shift) * (1 << block_shift);
    shape.size = grid.bounds().max - shape.corner;
    std::vector<PlacedBlock> blocks = encode_blocks(grid, shape.corner);

    const std::int64_t most_entries =
        std::max(free_directory_entries, directory_entries_per_block * std::ssize(blocks));
    const auto entries_at = [&](int shift) { return (glm::max(shape.size - 1, 0) >> shift) + 1; };
    int entry_shift = block_shift;
    while (volume(entries_at(entry_shift)) > most_entries) {
        entry_shift += 2;
    }
    shape.levels = static_cast<std::uint32_t>(entry_shift / 2);
    shape.directory_size = entries_at(entry_shift);
    const auto entry_count = static_cast<std::size_t>(volume(shape.directory_size));

    std::map<std::size_t, std::vector<PlacedBlock*>> entries;
    for (PlacedBlock& block : blocks) {
        const glm::ivec3 at = block.cell >> entry_shift;
        entries[at.x + (shape.directory_size.x * (at.y + (shape.directory_size.y * at.z)))]
            .push_back(&block);
    }
    tree.nodes.resize(entry_count);
    TreeAssembler assembler(tree);
    for (auto& [entry, below] : entries) {
        const shared::TreeNode node = assembler.node(below, entry_shift - 2);
        tree.nodes[entry] = node;
    }
    // A skip may leave the tree, but not the range that the tracer's arithmetic is exact in.
    add_skip_distances(std::span(tree.nodes).first(entry_count), shape.directory_size,
                       scene::max_grid_side >> entry_shift);
    return tree;
}

} // namespace luxel::surface
