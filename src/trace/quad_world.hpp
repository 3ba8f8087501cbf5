#pragma once

#include "gpu/acceleration.hpp"
#include "luxel/settings.hpp"
#include "scene/voxel_grid.hpp"

namespace luxel::trace {

/// A grid's exposed faces in the driver's acceleration structures.
class QuadWorld {
public:
    /// `tree_corner` is the cell that shaders count from, and `origin` the one at which rays are
    /// most precise.
    QuadWorld(gpu::Device& device, const scene::VoxelGrid& grid, const TracerSettings& settings,
              const glm::ivec3& tree_corner, const glm::ivec3& origin);

    /// Whether this is precise enough for rays around `cell`.
    [[nodiscard]] bool suits(const glm::ivec3& cell) const;

    void bind(gpu::Pass& pass) const;

private:
    glm::ivec3 tree_corner_;
    glm::ivec3 origin_;
    gpu::Buffer regions_;
    gpu::Buffer quads_;
    gpu::TopLevel structure_;
};

} // namespace luxel::trace
