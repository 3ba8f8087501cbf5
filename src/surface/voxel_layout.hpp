#pragma once

#include "scene/snapshot.hpp"
#include "surface/packed_tree.hpp"

namespace luxel::surface {

/// A snapshot's grids as shaders read them, on the host.
struct VoxelLayout {
    VoxelLayout(const scene::Snapshot& snapshot, const glm::dvec3& origin);

    /// For another snapshot of the same world.
    void follow(const scene::Snapshot& snapshot, const glm::dvec3& origin);

    /// Whether the whole scene is one upright grid of cubes, and always has been.
    bool is_lone_grid = false;
    PackedTrees trees;
    /// One for each instance.
    gpu::TrackedArray<shared::Grid> grids;
    /// For each instance, the grid's cell that its tree counts from.
    std::vector<glm::ivec3> corners;
};

} // namespace luxel::surface
