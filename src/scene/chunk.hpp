#pragma once

#include "luxel/cell_box.hpp"
#include "scene/material.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace luxel::scene {

using luxel::CellBox;

inline constexpr int brick_shift = 3;
inline constexpr int brick_side = 1 << brick_shift;
inline constexpr int chunk_shift = 5;
inline constexpr int chunk_side = 1 << chunk_shift;
inline constexpr int chunk_side_in_bricks = chunk_side / brick_side;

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

/// The cubes of side 2^shift that a box, which is not empty, touches.
[[nodiscard]] inline CellBox cubes_touching(const CellBox& box, int shift) {
    return {box.min >> shift, ((box.max - 1) >> shift) + 1};
}

/// Calls `visit` with each cell of `box`, x fastest.
template <typename Visit> void for_each_cell(const CellBox& box, const Visit& visit) {
    for (int z = box.min.z; z < box.max.z; ++z) {
        for (int y = box.min.y; y < box.max.y; ++y) {
            for (int x = box.min.x; x < box.max.x; ++x) {
                visit(glm::ivec3(x, y, z));
            }
        }
    }
}

/// Calls `visit` with the first cell of each of the box's rows along x.
template <typename Visit> void for_each_row(const CellBox& box, const Visit& visit) {
    for_each_cell({box.min, {std::min(box.min.x + 1, box.max.x), box.max.y, box.max.z}}, visit);
}

/// The number of cells in `box`, which is not inside out.
[[nodiscard]] inline std::size_t cell_count(const CellBox& box) {
    const glm::ivec3 size = box.size();
    return static_cast<std::size_t>(size.x) * size.y * size.z;
}

/// The place of `cell` among those of `box`, x fastest.
[[nodiscard]] inline std::size_t place_in(const CellBox& box, const glm::ivec3& cell) {
    const glm::ivec3 size = box.size();
    const glm::ivec3 offset = cell - box.min;
    return offset.x + (size.x * (offset.y + (static_cast<std::size_t>(size.y) * offset.z)));
}

/// 8³ cells. A brick of one material, air included, stores only that.
struct Brick {
    using Cells = std::array<MaterialId, 1U << (3 * brick_shift)>;

    /// In `cube_index` order; null when the brick is uniform.
    std::shared_ptr<const Cells> cells;
    MaterialId uniform = air;

    [[nodiscard]] static bool is_uniform(const Cells& cells);
    /// Collapses cells of one material. Null stands for air.
    [[nodiscard]] static Brick of(std::shared_ptr<const Cells> cells);

    [[nodiscard]] bool empty() const { return !cells && uniform == air; }
    [[nodiscard]] MaterialId at(const glm::ivec3& cell) const {
        return cells ? (*cells)[cube_index(cell, brick_shift)] : uniform;
    }

    /// Whether the cells are the same, shared or not.
    bool operator==(const Brick& other) const;
};

/// 4³ bricks, in `cube_index` order.
struct Chunk {
    std::array<Brick, 64> bricks;

    [[nodiscard]] const Brick& brick_at(const glm::ivec3& cell) const {
        return bricks[cube_index(cell >> brick_shift, chunk_shift - brick_shift)];
    }
    /// The tightest box around the filled cells, counted from the chunk's corner.
    [[nodiscard]] CellBox bounds() const;
};

/// The low cell of the brick at `index` in the chunk with this key.
[[nodiscard]] constexpr glm::ivec3 brick_corner(const glm::ivec3& key, std::size_t index) {
    return (key * chunk_side) + (cube_position(index, chunk_shift - brick_shift) * brick_side);
}

struct CoordinateHash {
    std::size_t operator()(const glm::ivec3& key) const noexcept {
        const auto wide = [](int value) {
            return std::uint64_t{static_cast<std::uint32_t>(value)};
        };
        return (wide(key.x) * 0x9E3779B97F4A7C15U) ^ (wide(key.y) * 0xC2B2AE3D27D4EB4FU) ^
               (wide(key.z) * 0x165667B19E3779F9U);
    }
};

/// The distinct cubes of side 2^shift that hold these cells, sorted by z, then y, then x.
[[nodiscard]] std::vector<glm::ivec3> distinct_cubes(std::vector<glm::ivec3> cells, int shift);

} // namespace luxel::scene
