#pragma once

#include "scene/voxel_grid.hpp"

#include <cstddef>

namespace luxel::scene {

/// Calls `visit` with each brick that is not empty and touches `box`, and with its cells in `box`.
template <typename Visit>
void for_each_brick(const VoxelGrid& grid, const CellBox& box, const Visit& visit) {
    for (const auto& [key, chunk] : grid.chunks_in(box)) {
        for (std::size_t index = 0; index < chunk->bricks.size(); ++index) {
            const glm::ivec3 corner = brick_corner(key, index);
            const CellBox cells = box.within({corner, corner + brick_side});
            if (!chunk->bricks[index].empty() && !cells.empty()) {
                visit(chunk->bricks[index], cells);
            }
        }
    }
}

} // namespace luxel::scene
