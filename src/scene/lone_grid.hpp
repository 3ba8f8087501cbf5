#pragma once

#include "scene/snapshot.hpp"

namespace luxel::scene {

// For code that knows only worlds of one `upright_grid`, or of none.

[[nodiscard]] inline const VoxelGrid& lone_grid(const Snapshot& snapshot) {
    static const VoxelGrid none;
    return snapshot.grids.empty() ? none : *snapshot.grids.front().grid;
}

[[nodiscard]] inline double lone_voxel_size(const Snapshot& snapshot) {
    return snapshot.grids.empty() ? 0.1 : snapshot.grids.front().world_from_cells[0].x;
}

} // namespace luxel::scene
