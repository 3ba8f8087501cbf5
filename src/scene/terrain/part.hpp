#pragma once

#include "scene/chunk.hpp"

#include <span>

namespace luxel::scene::terrain {

/// The cells of one call of the generator: at most a chunk wide and deep, and as tall as the world.
/// Whatever reaches into several parts is drawn in each, and cut off at its sides.
struct Part {
    CellBox box;
    std::span<MaterialId> cells;

    [[nodiscard]] MaterialId& at(const glm::ivec3& cell) const {
        return cells[place_in(box, cell)];
    }

    /// Calls `change` with each cell of `region` that is in the part, and with its material.
    template <typename Change> void draw(const CellBox& region, const Change& change) const {
        const CellBox clipped = region.within(box);
        for_each_row(clipped, [&](glm::ivec3 cell) {
            for (MaterialId* held = &at(cell); cell.x < clipped.max.x; ++cell.x) {
                change(cell, *held++);
            }
        });
    }

    void fill(const CellBox& region, MaterialId material) const {
        draw(region, [&](const glm::ivec3& /*cell*/, MaterialId& held) { held = material; });
    }
};

} // namespace luxel::scene::terrain
