#pragma once

#include "scene/chunk.hpp"
#include "scene/inventory.hpp"

#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace luxel::scene {

/// The most cells that a grid may span along an axis.
inline constexpr int max_grid_side = 1'000'000;
/// No cell is further than this from the origin along an axis.
inline constexpr int max_cell_coordinate = 1 << 30;

/// Throws an InputError if `box` spans more than `max_grid_side`.
void check_span(const CellBox& box);
/// Throws an InputError if `box` reaches past `max_cell_coordinate`.
void check_near_origin(const CellBox& box);

/// An immutable sparse grid of materials, Y up. Cell c spans c to c + 1.
///
/// Its chunks hang in a tree with 4³ children to a node. A changed grid copies only the nodes above
/// the changed chunks, so changing and comparing cost little however large the grid is.
class VoxelGrid {
public:
    /// Keyed by cell >> chunk_shift. No chunk is all air; null stands for that.
    using Chunks = std::unordered_map<glm::ivec3, std::shared_ptr<const Chunk>, CoordinateHash>;
    using ChunkList = std::vector<std::pair<glm::ivec3, const Chunk*>>;
    /// Never less for a box than for a cell within it.
    using Score = std::function<double(const CellBox&)>;
    struct Node;

    VoxelGrid() = default;
    /// Throws an InputError if the cells span more than `max_grid_side`.
    explicit VoxelGrid(const Chunks& chunks) : VoxelGrid(VoxelGrid(), chunks) {}
    /// `earlier`, with these chunks in place of its own.
    VoxelGrid(const VoxelGrid& earlier, const Chunks& replacements);

    /// The tightest box around the filled cells.
    [[nodiscard]] const CellBox& bounds() const { return bounds_; }

    /// With their keys, in a fixed order.
    [[nodiscard]] ChunkList chunks() const { return chunks_in(bounds_); }
    /// At least those that have a filled cell in `box`.
    [[nodiscard]] ChunkList chunks_in(const CellBox& box) const;
    /// What each chunk holds, with its key, in the same order.
    [[nodiscard]] std::vector<std::pair<glm::ivec3, std::span<const Stock>>> inventories() const;
    /// Null if it is all air.
    [[nodiscard]] const Chunk* find_chunk(const glm::ivec3& key) const;

    /// The brick that holds `cell`; all air where nothing is stored.
    [[nodiscard]] const Brick& brick_at(const glm::ivec3& cell) const;
    [[nodiscard]] MaterialId at(const glm::ivec3& cell) const { return brick_at(cell).at(cell); }

    /// The highest score of any filled cell, if that is above `at_least`. Opens few chunks.
    [[nodiscard]] double highest(const Score& score, double at_least) const;

    /// The cubes, as cell >> shift, whose cells differ in `other`. They are bricks, chunks or
    /// between the two in size. Neighbours in space are mostly neighbours in the list.
    [[nodiscard]] std::vector<glm::ivec3> cubes_unlike(const VoxelGrid& other, int shift) const;
    [[nodiscard]] std::vector<glm::ivec3> bricks_unlike(const VoxelGrid& other) const {
        return cubes_unlike(other, brick_shift);
    }

private:
    [[nodiscard]] const Node* find_leaf(const glm::ivec3& key) const;

    std::shared_ptr<const Node> root_;
    /// The lowest node that holds everything, where a search starts, and its height above chunks.
    const Node* top_ = nullptr;
    int top_level_ = 0;
    CellBox bounds_;
};

} // namespace luxel::scene
