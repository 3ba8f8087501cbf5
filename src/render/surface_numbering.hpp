#pragma once

#include "render/device_scene.hpp"

#include <vector>

namespace luxel::render {

/// What a surface id means. An edit may change that, so it is kept with the ids.
struct SurfaceNumbering {
    explicit SurfaceNumbering(const DeviceScene& scene)
        : cell_bits(scene.surfaces().parameters().cell_bits),
          instance_shift(scene.surfaces().parameters().instance_shift),
          corners(scene.tree_corners()) {}

    glm::uvec3 cell_bits;
    std::uint32_t instance_shift;
    /// For each grid, the cell that its ids count from.
    std::vector<glm::ivec3> corners;
};

} // namespace luxel::render
