#include "surface/packed_tree.hpp"

#include <glm/common.hpp>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <map>
#include <memory_resource>
#include <utility>

namespace luxel::surface {
namespace {

using scene::CellBox;

constexpr int block_side = 1 << block_shift;
constexpr std::uint32_t fewest_levels = 2;
// A directory may have this many entries, or this many for each block, before it grows a level.
constexpr std::int64_t free_directory_entries = 1 << 17;
constexpr std::int64_t directory_entries_per_block = 8;
// Another level means other pipelines, so a directory that grows may have this many times more.
constexpr std::int64_t allowance_for_growth = 4;
// A block that comes or goes changes the distances as far around it as a skip reaches. In a
// directory that is larger than is free, this bounds the work of an edit.
constexpr int longest_skip_in_a_large_directory = 31;
// Keeps a room within the 2²⁰ cells that surface ids count on.
constexpr int widest_margin = 1 << 14;
// Waking other threads takes longer than encoding so few.
constexpr std::size_t blocks_in_a_task = 16;

std::int64_t volume(const glm::ivec3& size) {
    return std::int64_t{size.x} * size.y * size.z;
}

std::int64_t most_entries(std::int64_t block_count) {
    return std::max(free_directory_entries, directory_entries_per_block * block_count);
}

glm::ivec3 directory_size(const CellBox& room, int entry_shift) {
    return (glm::max(room.size() - 1, 0) >> entry_shift) + 1;
}

CellBox whole_blocks(const CellBox& box) {
    return {box.min & -block_side, (box.max + (block_side - 1)) & -block_side};
}

/// `room`, unless `filled` has outgrown it or has shrunk to a sliver of it. Only the sides that are
/// outgrown get a margin, since rays must cross it.
CellBox room_for(const CellBox& filled, const CellBox& room) {
    const glm::ivec3 margin = glm::min((filled.size() / 4) + (2 * block_side), widest_margin);
    const CellBox widest = whole_blocks({filled.min - margin, filled.max + margin});
    if (filled.empty() || (filled.within(room) == filled &&
                           glm::all(glm::lessThanEqual(room.size(), 4 * widest.size())))) {
        return room;
    }
    return CellBox{glm::mix(room.min, widest.min, glm::lessThan(filled.min, room.min)),
                   glm::mix(room.max, widest.max, glm::greaterThan(filled.max, room.max))}
        .within(widest);
}

/// Blocks that have been encoded, on all threads, but not yet stored.
class EncodedBlocks {
public:
    EncodedBlocks(const scene::VoxelGrid& grid, std::span<const glm::ivec3> keys)
        : blocks(keys.size()) {
        tbb::parallel_for(
            tbb::blocked_range<std::size_t>(0, keys.size(), blocks_in_a_task),
            [&](const auto& range) {
                std::pmr::monotonic_buffer_resource& memory = memory_.local();
                for (std::size_t index = range.begin(); index < range.end(); ++index) {
                    const glm::ivec3 corner = keys[index] * block_side;
                    if (const auto* chunk = grid.find_chunk(corner >> scene::chunk_shift)) {
                        blocks[index] = encode_leaf_block(*chunk, corner, memory);
                    }
                }
            });
    }

    std::vector<LeafBlock> blocks;

private:
    tbb::enumerable_thread_specific<std::pmr::monotonic_buffer_resource> memory_;
};

shared::TreeNode make_node(std::uint64_t occupied, std::size_t children) {
    return {.occupied = glm::uvec2(occupied, occupied >> 32U),
            .children = static_cast<std::uint32_t>(children)};
}

} // namespace

PackedTrees::PackedTrees(std::span<const scene::GridInstance> instances) {
    std::map<const scene::VoxelGrid*, std::size_t> known;
    for (const scene::GridInstance& instance : instances) {
        const auto [entry, is_new] = known.emplace(instance.grid.get(), trees_.size());
        if (is_new) {
            trees_.push_back({instance.grid, {.room = whole_blocks(instance.grid->bounds())}});
        }
        ++trees_[entry->second].instance_count;
        tree_of_.push_back(entry->second);
    }
    pack();
}

void PackedTrees::follow(std::span<const scene::GridInstance> instances) {
    bool fits = true;
    for (std::size_t instance = 0; instance < instances.size(); ++instance) {
        std::size_t& index = tree_of_[instance];
        if (trees_[index].grid == instances[instance].grid) {
            continue;
        }
        if (trees_[index].instance_count > 1) {
            --trees_[index].instance_count;
            Tree own{trees_[index].grid, trees_[index].shape, 1};
            pack_tree(own, own.grid->cubes_unlike({}, block_shift));
            index = trees_.size();
            trees_.push_back(std::move(own));
        }
        fits &= change(trees_[index], instances[instance].grid);
    }
    if (!fits) {
        pack();
    }
}

void PackedTrees::pack() {
    nodes = {};
    blocks = {};
    levels_ = fewest_levels;
    std::vector<std::vector<glm::ivec3>> keys;
    for (const Tree& tree : trees_) {
        keys.push_back(tree.grid->cubes_unlike({}, block_shift));
        while (volume(directory_size(tree.shape.room, entry_shift())) >
               most_entries(std::ssize(keys.back()))) {
            ++levels_;
        }
    }
    for (std::size_t index = 0; index < trees_.size(); ++index) {
        pack_tree(trees_[index], keys[index]);
    }
    blocks.add_spare_room();
}

void PackedTrees::pack_tree(Tree& tree, std::span<const glm::ivec3> keys) {
    TreeShape& shape = tree.shape;
    shape.directory_size = directory_size(shape.room, entry_shift());
    shape.directory = static_cast<std::uint32_t>(
        nodes.store(std::vector<shared::TreeNode>(volume(shape.directory_size))));
    write_blocks(tree, keys);
    add_skip_distances(directory_of(shape));
}

bool PackedTrees::change(Tree& tree, std::shared_ptr<const scene::VoxelGrid> grid) {
    std::vector<glm::ivec3> keys = grid->cubes_unlike(*tree.grid, block_shift);
    tree.grid = std::move(grid);
    const CellBox room = room_for(tree.grid->bounds(), tree.shape.room);
    if (room == tree.shape.room) {
        mend_skip_distances(directory_of(tree.shape), write_blocks(tree, keys));
        return true;
    }
    // Those that vanish may lie outside the new room, and those that appear outside the old.
    const std::span<const glm::ivec3> outside =
        std::ranges::partition(keys, [&](const glm::ivec3& key) {
            return !tree.shape.room.within({key * block_side, (key + 1) * block_side}).empty();
        });
    mend_skip_distances(directory_of(tree.shape),
                        write_blocks(tree, std::span(keys).first(keys.size() - outside.size())));
    if (!move_directory(tree.shape, room)) {
        tree.shape.room = room;
        return false;
    }
    mend_skip_distances(directory_of(tree.shape), write_blocks(tree, outside));
    return true;
}

bool PackedTrees::move_directory(TreeShape& shape, const CellBox& room) {
    const auto old = nodes.values().subspan(shape.directory, volume(shape.directory_size));
    const glm::ivec3 size = directory_size(room, entry_shift());
    const std::int64_t block_count = std::ssize(old) - std::ranges::count_if(old, is_empty);
    // Deeper trees are tied to their corner.
    if (levels_ > fewest_levels ||
        volume(size) > allowance_for_growth * most_entries(block_count)) {
        return false;
    }
    std::vector<shared::TreeNode> entries(volume(size));
    const glm::ivec3 shift = (shape.room.min >> block_shift) - (room.min >> block_shift);
    const CellBox before{shift, shift + shape.directory_size};
    const CellBox kept = before.within({.max = size});
    // All is empty outside `kept`, in both, so the skip distances within it still hold.
    scene::for_each_row(kept, [&](const glm::ivec3& start) {
        std::copy_n(&old[scene::place_in(before, start)], kept.size().x,
                    &entries[scene::place_in({.max = size}, start)]);
    });
    const int longest_skip = directory_of(shape).longest_skip;
    // Released first, so that a lone grid's directory stays at the start, where shaders expect it.
    nodes.release(shape.directory, old.size());
    shape = {room, size, static_cast<std::uint32_t>(nodes.store(entries))};
    const Directory moved = directory_of(shape);
    add_skip_distances(moved, moved.longest_skip == longest_skip ? kept : CellBox());
    return true;
}

std::vector<glm::ivec3> PackedTrees::write_blocks(const Tree& tree,
                                                  std::span<const glm::ivec3> keys) {
    const EncodedBlocks encoded(*tree.grid, keys);
    if (blocks.words.size() == 0) {
        blocks.expect(encoded.blocks);
    }
    std::vector<glm::ivec3> flipped;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const glm::ivec3 cell = (keys[index] * block_side) - tree.shape.room.min;
        const glm::ivec3 entry = cell >> entry_shift();
        const std::size_t place =
            tree.shape.directory + scene::place_in({.max = tree.shape.directory_size}, entry);
        const shared::TreeNode old = nodes[place];
        const shared::TreeNode node =
            with_block(old, entry_shift() - 2, cell, encoded.blocks[index]);
        nodes.set(place, node);
        if (is_empty(node) != is_empty(old)) {
            flipped.push_back(entry);
        }
    }
    return flipped;
}

shared::TreeNode PackedTrees::with_block(const shared::TreeNode& node, int shift,
                                         const glm::ivec3& cell, const LeafBlock& block) {
    if (shift == leaf_shift) {
        if (!is_empty(node)) {
            blocks.release(node.children);
        }
        return make_node(block.occupied, block.occupied != 0 ? blocks.store(block) : 0);
    }
    std::uint64_t occupied = (std::uint64_t{node.occupied.y} << 32U) | node.occupied.x;
    std::vector<shared::TreeNode> children;
    if (occupied != 0) {
        const auto stored = nodes.values().subspan(node.children, std::popcount(occupied));
        children.assign(stored.begin(), stored.end());
        nodes.release(node.children, children.size());
    }
    const std::uint64_t bit = std::uint64_t{1} << scene::cube_index(cell >> shift, 2);
    auto child = children.begin() + std::popcount(occupied & (bit - 1));
    if ((occupied & bit) == 0) {
        child = children.emplace(child);
    }
    *child = with_block(*child, shift - 2, cell, block);
    occupied |= bit;
    if (is_empty(*child)) {
        children.erase(child);
        occupied &= ~bit;
    }
    return make_node(occupied, occupied != 0 ? nodes.store(children) : 0);
}

Directory PackedTrees::directory_of(const TreeShape& shape) {
    // A skip may leave the tree, but not the range that the tracer's arithmetic is exact in.
    int longest_skip = scene::max_grid_side >> entry_shift();
    if (volume(shape.directory_size) > free_directory_entries) {
        longest_skip = std::min(longest_skip, longest_skip_in_a_large_directory);
    }
    return {&nodes, shape.directory, shape.directory_size, longest_skip};
}

} // namespace luxel::surface
