#include "scene/voxel_grid.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace luxel::scene {

/// Never without a filled cell.
struct VoxelGrid::Node {
    CellBox bounds;
    /// 4³ of them, in `cube_index` order; none in a leaf.
    std::vector<std::shared_ptr<const Node>> children;
    /// Only in a leaf.
    std::shared_ptr<const Chunk> chunk;
};

namespace {

using Node = VoxelGrid::Node;
using Replacement = const VoxelGrid::Chunks::value_type*;

constexpr int root_level = 14;
constexpr std::size_t children_in_a_node = 64;
// Makes every key positive, and puts the origin far from the borders of nodes at every level.
constexpr int key_bias = 0xAAAAAAA;

/// Which child of a node at `level` holds the chunk `key`.
std::size_t child_index(const glm::ivec3& key, int level) {
    return cube_index((key + key_bias) >> (2 * (level - 1)), 2);
}

std::shared_ptr<const Node> leaf_of(const glm::ivec3& key, std::shared_ptr<const Chunk> chunk) {
    if (!chunk) {
        return nullptr;
    }
    const CellBox filled = chunk->bounds();
    const glm::ivec3 corner = key * chunk_side;
    return std::make_shared<const Node>(
        Node{.bounds = {corner + filled.min, corner + filled.max}, .chunk = std::move(chunk)});
}

/// A copy of `earlier`, which may be null, with the replacements that lie below it.
std::shared_ptr<const Node> replaced(const Node* earlier, int level,
                                     std::span<Replacement> replacements) {
    if (level == 0) {
        return leaf_of(replacements.front()->first, replacements.front()->second);
    }
    Node node{.children = earlier != nullptr ? earlier->children : decltype(Node::children)()};
    node.children.resize(children_in_a_node);
    while (!replacements.empty()) {
        const std::size_t index = child_index(replacements.front()->first, level);
        const std::span<Replacement> others = std::ranges::partition(
            replacements, [&](Replacement one) { return child_index(one->first, level) == index; });
        node.children[index] = replaced(node.children[index].get(), level - 1,
                                        replacements.first(replacements.size() - others.size()));
        replacements = others;
    }
    for (const auto& child : node.children) {
        if (child) {
            node.bounds.include(child->bounds);
        }
    }
    return node.bounds.empty() ? nullptr : std::make_shared<const Node>(std::move(node));
}

void list_chunks(const Node* node, const CellBox& box, VoxelGrid::ChunkList& list) {
    if (node == nullptr || node->bounds.within(box).empty()) {
        return;
    }
    if (node->chunk) {
        list.emplace_back(node->bounds.min >> chunk_shift, node->chunk.get());
    }
    for (const auto& child : node->children) {
        list_chunks(child.get(), box, list);
    }
}

const Chunk& chunk_or_air(const Chunk* chunk) {
    static const Chunk nothing;
    return chunk != nullptr ? *chunk : nothing;
}

/// Either may be null. Nodes that both grids share are not opened.
void list_unlike_bricks(const Node* one, const Node* other, std::vector<glm::ivec3>& bricks) {
    if (one == other) {
        return;
    }
    if (one == nullptr) {
        std::swap(one, other);
    }
    for (std::size_t index = 0; index < one->children.size(); ++index) {
        list_unlike_bricks(one->children[index].get(),
                           other != nullptr ? other->children[index].get() : nullptr, bricks);
    }
    if (one->chunk) {
        const Chunk& second = chunk_or_air(other != nullptr ? other->chunk.get() : nullptr);
        for (std::size_t index = 0; index < second.bricks.size(); ++index) {
            if (one->chunk->bricks[index] != second.bricks[index]) {
                bricks.push_back(brick_corner(one->bounds.min >> chunk_shift, index) >>
                                 brick_shift);
            }
        }
    }
}

} // namespace

void check_near_origin(const CellBox& box) {
    if (box.within({glm::ivec3(-max_cell_coordinate), glm::ivec3(max_cell_coordinate)}) != box) {
        throw InputError(
            fmt::format("no cell may be further than {} from the origin", max_cell_coordinate));
    }
}

void check_span(const CellBox& box) {
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t side = std::int64_t{box.max[axis]} - box.min[axis];
        if (side > max_grid_side) {
            throw InputError(fmt::format(
                "the world spans {} voxels along one axis; the limit is {}", side, max_grid_side));
        }
    }
}

VoxelGrid::VoxelGrid(const VoxelGrid& earlier, const Chunks& replacements) {
    std::vector<Replacement> list;
    for (const auto& replacement : replacements) {
        list.push_back(&replacement);
    }
    root_ = replaced(earlier.root_.get(), root_level, list);
    if (!root_) {
        return;
    }
    bounds_ = root_->bounds;
    check_span(bounds_);
    const glm::ivec3 first = bounds_.min >> chunk_shift;
    const glm::ivec3 last = (bounds_.max - 1) >> chunk_shift;
    top_ = root_.get();
    top_level_ = root_level;
    while (top_level_ > 0 && child_index(first, top_level_) == child_index(last, top_level_)) {
        top_ = top_->children[child_index(first, top_level_--)].get();
    }
}

VoxelGrid::ChunkList VoxelGrid::chunks_in(const CellBox& box) const {
    ChunkList list;
    list_chunks(top_, box, list);
    return list;
}

const Chunk* VoxelGrid::find_chunk(const glm::ivec3& key) const {
    const Node* node = top_;
    for (int level = top_level_; level > 0 && node != nullptr; --level) {
        node = node->children[child_index(key, level)].get();
    }
    // A key from outside the top node leads to some other chunk.
    return node != nullptr && (node->bounds.min >> chunk_shift) == key ? node->chunk.get()
                                                                       : nullptr;
}

const Brick& VoxelGrid::brick_at(const glm::ivec3& cell) const {
    return chunk_or_air(find_chunk(cell >> chunk_shift)).brick_at(cell);
}

std::vector<glm::ivec3> VoxelGrid::bricks_unlike(const VoxelGrid& other) const {
    std::vector<glm::ivec3> bricks;
    list_unlike_bricks(root_.get(), other.root_.get(), bricks);
    return bricks;
}

} // namespace luxel::scene
