#pragma once

#include "luxel/edit.hpp"

#include <cstdint>
#include <random>
#include <vector>

namespace luxel::testing {

/// Strokes of every kind, within a box.
class RandomEdits {
public:
    /// Materials run from 1 to `material_count`.
    RandomEdits(const CellBox& within, std::uint32_t material_count)
        : within_(within), material_count_(material_count) {}

    /// On instance 0. Most boxes are small, and none is longer than `longest_side`.
    [[nodiscard]] Edit next(int stroke_count, int longest_side);

private:
    [[nodiscard]] int below(int limit) { return static_cast<int>(random_() % limit); }

    CellBox within_;
    std::uint32_t material_count_;
    std::mt19937 random_{7};
};

/// The plainest thing that takes edits: an array of the cells in a box, at first empty.
class PlainCells {
public:
    explicit PlainCells(const CellBox& box);

    /// Every stroke lies within the box.
    void apply(const Edit& edit);
    [[nodiscard]] std::uint32_t at(const glm::ivec3& cell) const { return cells_[index_of(cell)]; }

private:
    [[nodiscard]] std::size_t index_of(const glm::ivec3& cell) const;

    CellBox box_;
    std::vector<std::uint32_t> cells_;
};

} // namespace luxel::testing
