#pragma once

#include "scene/material.hpp"

#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>

namespace luxel::scene {

inline constexpr int brick_shift = 3;
inline constexpr int brick_side = 1 << brick_shift;
inline constexpr int chunk_shift = 5;
inline constexpr int chunk_side = 1 << chunk_shift;
inline constexpr int chunk_side_in_bricks = chunk_side / brick_side;

/// The most cells that a grid may span along an axis.
inline constexpr int max_grid_side = 1'000'000;
/// No cell is further than this from the origin along an axis.
inline constexpr int max_cell_coordinate = 1 << 30;

/// The cells from `min` up to, not including, `max`.
struct CellBox {
    glm::ivec3 min{0};
    glm::ivec3 max{0};

    [[nodiscard]] bool empty() const { return glm::any(glm::lessThanEqual(max, min)); }
    [[nodiscard]] glm::ivec3 size() const { return max - min; }
    bool operator==(const CellBox&) const = default;
};

/// Throws an InputError if `box` spans more than `max_grid_side`.
void check_span(const CellBox& box);

/// The place of `position`, taken modulo 2^shift, in a cube of that side: x fastest, then y, then
/// z.
[[nodiscard]] constexpr std::size_t cube_index(const glm::ivec3& position, int shift) {
    const int mask = (1 << shift) - 1;
    return static_cast<std::size_t>((position.x & mask) | ((position.y & mask) << shift) |
                                    ((position.z & mask) << (2 * shift)));
}

/// The inverse of `cube_index`.
[[nodiscard]] constexpr glm::ivec3 cube_position(std::size_t index, int shift) {
    const int mask = (1 << shift) - 1;
    const int bits = static_cast<int>(index);
    return {bits & mask, (bits >> shift) & mask, bits >> (2 * shift)};
}

/// 8³ cells. A brick of one material, air included, stores only that.
struct Brick {
    using Cells = std::array<MaterialId, 1U << (3 * brick_shift)>;

    /// In `cube_index` order; null when the brick is uniform.
    std::shared_ptr<const Cells> cells;
    MaterialId uniform = air;

    [[nodiscard]] bool empty() const { return !cells && uniform == air; }
    [[nodiscard]] MaterialId at(const glm::ivec3& cell) const {
        return cells ? (*cells)[cube_index(cell, brick_shift)] : uniform;
    }
};

/// 4³ bricks, in `cube_index` order.
struct Chunk {
    std::array<Brick, 64> bricks;

    [[nodiscard]] const Brick& brick_at(const glm::ivec3& cell) const {
        return bricks[cube_index(cell >> brick_shift, chunk_shift - brick_shift)];
    }
};

struct CoordinateHash {
    std::size_t operator()(const glm::ivec3& key) const noexcept {
        const auto wide = [](int value) {
            return std::uint64_t{static_cast<std::uint32_t>(value)};
        };
        return (wide(key.x) * 0x9E3779B97F4A7C15U) ^ (wide(key.y) * 0xC2B2AE3D27D4EB4FU) ^
               (wide(key.z) * 0x165667B19E3779F9U);
    }
};

/// An immutable sparse grid of materials, Y up. Cell c spans c to c + 1. Copies share their chunks.
class VoxelGrid {
public:
    /// Keyed by cell >> chunk_shift. No chunk is all air.
    using Chunks = std::unordered_map<glm::ivec3, std::shared_ptr<const Chunk>, CoordinateHash>;

    VoxelGrid() = default;
    /// Throws an InputError if the cells span more than `max_grid_side`.
    explicit VoxelGrid(Chunks chunks);

    [[nodiscard]] const Chunks& chunks() const { return chunks_; }
    /// The tightest box around the filled cells.
    [[nodiscard]] const CellBox& bounds() const { return bounds_; }

    /// The brick that holds `cell`; all air where nothing is stored.
    [[nodiscard]] const Brick& brick_at(const glm::ivec3& cell) const;
    [[nodiscard]] MaterialId at(const glm::ivec3& cell) const { return brick_at(cell).at(cell); }

private:
    Chunks chunks_;
    CellBox bounds_;
};

} // namespace luxel::scene
