#include "scene/voxel_grid.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <bitset>
#include <span>

namespace luxel::scene {

/// Never without a filled cell.
struct VoxelGrid::Node {
    CellBox bounds;
    /// 4³ of them, in `cube_index` order; none in a leaf.
    std::vector<std::shared_ptr<const Node>> children;
    // Only in a leaf.
    std::shared_ptr<const Chunk> chunk;
    std::vector<Stock> inventory;
};

namespace {

using Node = VoxelGrid::Node;

struct Replacement {
    glm::ivec3 key{0};
    std::shared_ptr<const Chunk> chunk;
    std::shared_ptr<const Node> leaf;
};

constexpr int root_level = 14;
constexpr std::size_t children_in_a_node = 64;
// Makes every key positive, and puts the origin far from the borders of nodes at every level.
constexpr int key_bias = 0xAAAAAAA;
// Waking other threads takes longer than surveying so few.
constexpr std::size_t chunks_in_a_task = 32;

/// Which child of a node at `level` holds the chunk `key`.
std::size_t child_index(const glm::ivec3& key, int level) {
    return cube_index((key + key_bias) >> (2 * (level - 1)), 2);
}

const Chunk& chunk_or_air(const Node* leaf) {
    static const Chunk nothing;
    return leaf != nullptr ? *leaf->chunk : nothing;
}

/// `earlier` is the leaf that it replaces, or null.
std::shared_ptr<const Node> leaf_of(const glm::ivec3& key, std::shared_ptr<const Chunk> chunk,
                                    const Node* earlier) {
    if (!chunk) {
        return nullptr;
    }
    const CellBox filled = chunk->bounds();
    const glm::ivec3 corner = key * chunk_side;
    std::vector<Stock> inventory =
        take_inventory(*chunk, chunk_or_air(earlier),
                       earlier != nullptr ? earlier->inventory : std::span<const Stock>());
    return std::make_shared<const Node>(Node{.bounds = {corner + filled.min, corner + filled.max},
                                             .chunk = std::move(chunk),
                                             .inventory = std::move(inventory)});
}

/// A copy of `earlier`, which may be null, with the replacements that lie below it.
std::shared_ptr<const Node> replaced(const Node* earlier, int level,
                                     std::span<Replacement> replacements) {
    if (level == 0) {
        return std::move(replacements.front().leaf);
    }
    Node node{.children = earlier != nullptr ? earlier->children : decltype(Node::children)()};
    node.children.resize(children_in_a_node);
    while (!replacements.empty()) {
        const std::size_t index = child_index(replacements.front().key, level);
        const std::span<Replacement> others =
            std::ranges::partition(replacements, [&](const Replacement& one) {
                return child_index(one.key, level) == index;
            });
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

template <typename Visit>
void for_each_leaf(const Node* node, const CellBox& box, const Visit& visit) {
    if (node == nullptr || node->bounds.within(box).empty()) {
        return;
    }
    if (node->chunk) {
        visit(node->bounds.min >> chunk_shift, *node);
    }
    for (const auto& child : node->children) {
        for_each_leaf(child.get(), box, visit);
    }
}

double highest_in_leaf(const Node& leaf, const VoxelGrid::Score& score, double best) {
    for_each_cell(cubes_touching(leaf.bounds, brick_shift), [&](const glm::ivec3& position) {
        const glm::ivec3 corner = position * brick_side;
        const Brick& brick = leaf.chunk->brick_at(corner);
        const CellBox cells = leaf.bounds.within({corner, corner + brick_side});
        if (!brick.empty() && score(cells) > best) {
            for_each_cell(cells, [&](const glm::ivec3& cell) {
                best = brick.at(cell) != air ? std::max(best, score({cell, cell + 1})) : best;
            });
        }
    });
    return best;
}

/// Opens the most promising children first, and none that cannot improve on `best`.
double highest_below(const Node& node, const VoxelGrid::Score& score, double best) {
    if (node.chunk) {
        return highest_in_leaf(node, score, best);
    }
    std::vector<std::pair<double, const Node*>> promises;
    for (const auto& child : node.children) {
        if (child) {
            promises.emplace_back(score(child->bounds), child.get());
        }
    }
    std::ranges::sort(promises, std::greater(), &decltype(promises)::value_type::first);
    for (const auto& [promise, child] : promises) {
        best = promise > best ? highest_below(*child, score, best) : best;
    }
    return best;
}

/// Either may be null. Nodes that both grids share are not opened.
void list_unlike_cubes(const Node* one, const Node* other, int shift,
                       std::vector<glm::ivec3>& cubes) {
    if (one == other) {
        return;
    }
    if (one == nullptr) {
        std::swap(one, other);
    }
    for (std::size_t index = 0; index < one->children.size(); ++index) {
        list_unlike_cubes(one->children[index].get(),
                          other != nullptr ? other->children[index].get() : nullptr, shift, cubes);
    }
    if (!one->chunk) {
        return;
    }
    const Chunk& second = chunk_or_air(other);
    std::bitset<64> listed;
    for (std::size_t index = 0; index < second.bricks.size(); ++index) {
        const glm::ivec3 cube = brick_corner(one->bounds.min >> chunk_shift, index) >> shift;
        const std::size_t place = cube_index(cube, chunk_shift - shift);
        if (!listed[place] && one->chunk->bricks[index] != second.bricks[index]) {
            listed[place] = true;
            cubes.push_back(cube);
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
    for (const auto& [key, chunk] : replacements) {
        list.push_back({key, chunk});
    }
    tbb::parallel_for(tbb::blocked_range(list.begin(), list.end(), chunks_in_a_task),
                      [&](const auto& range) {
                          for (auto& [key, chunk, leaf] : range) {
                              leaf = leaf_of(key, std::move(chunk), earlier.find_leaf(key));
                          }
                      });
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
    for_each_leaf(top_, box, [&](const glm::ivec3& key, const Node& leaf) {
        list.emplace_back(key, leaf.chunk.get());
    });
    return list;
}

std::vector<std::pair<glm::ivec3, std::span<const Stock>>> VoxelGrid::inventories() const {
    std::vector<std::pair<glm::ivec3, std::span<const Stock>>> list;
    for_each_leaf(top_, bounds_, [&](const glm::ivec3& key, const Node& leaf) {
        list.emplace_back(key, leaf.inventory);
    });
    return list;
}

const VoxelGrid::Node* VoxelGrid::find_leaf(const glm::ivec3& key) const {
    const Node* node = top_;
    for (int level = top_level_; level > 0 && node != nullptr; --level) {
        node = node->children[child_index(key, level)].get();
    }
    // A key from outside the top node leads to some other chunk.
    return node != nullptr && (node->bounds.min >> chunk_shift) == key ? node : nullptr;
}

const Chunk* VoxelGrid::find_chunk(const glm::ivec3& key) const {
    const Node* leaf = find_leaf(key);
    return leaf != nullptr ? leaf->chunk.get() : nullptr;
}

const Brick& VoxelGrid::brick_at(const glm::ivec3& cell) const {
    return chunk_or_air(find_leaf(cell >> chunk_shift)).brick_at(cell);
}

double VoxelGrid::highest(const Score& score, double at_least) const {
    return top_ != nullptr && score(bounds_) > at_least ? highest_below(*top_, score, at_least)
                                                        : at_least;
}

std::vector<glm::ivec3> VoxelGrid::cubes_unlike(const VoxelGrid& other, int shift) const {
    std::vector<glm::ivec3> cubes;
    list_unlike_cubes(root_.get(), other.root_.get(), shift, cubes);
    return cubes;
}

} // namespace luxel::scene
