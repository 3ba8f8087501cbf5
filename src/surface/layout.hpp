#pragma once

#include "surface/material_layout.hpp"
#include "surface/mesh_layout.hpp"
#include "surface/voxel_layout.hpp"

#include <memory>

namespace luxel::surface {

/// All of a snapshot in the device's form, on the host. Tracers and lights are built from it.
struct Layout {
    Layout(std::shared_ptr<const scene::Snapshot> world, const RenderSettings& settings);

    /// Not for another world or material mode, nor if baked meshes would have to move.
    [[nodiscard]] bool can_follow(const scene::Snapshot& next,
                                  const RenderSettings& settings) const;
    /// Changes only what differs. Its arrays keep track of that until the device has it.
    void follow(std::shared_ptr<const scene::Snapshot> next, const RenderSettings& settings);
    /// Whether floats are still fine enough around `eye` when measured from `from`.
    [[nodiscard]] bool is_near(const glm::dvec3& from, const RenderSettings& settings) const;

    [[nodiscard]] std::uint64_t device_bytes() const;

    std::shared_ptr<const scene::Snapshot> snapshot;
    /// Tight at first. Edits only add to it.
    Bounds bounds;
    /// The point of the world from which render space is measured.
    glm::dvec3 origin;
    MaterialLayout materials;
    VoxelLayout voxels;
    MeshLayout meshes;
    /// Without its addresses.
    shared::Surfaces parameters{};
    /// Rises whenever an instance's box or place in render space may have changed.
    std::uint64_t arrangement = 1;

private:
    void fill_parameters();
};

} // namespace luxel::surface
