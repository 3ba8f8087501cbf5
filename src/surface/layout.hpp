#pragma once

#include "surface/material_layout.hpp"
#include "surface/mesh_layout.hpp"
#include "surface/voxel_layout.hpp"

namespace luxel::surface {

/// Floats are finest at the origin, so it is the point within `bounds` that is nearest to the eye.
[[nodiscard]] glm::dvec3 render_origin(const Bounds& bounds, const glm::dvec3& eye);

/// All of a snapshot in the device's form, on the host. Tracers and lights are built from it, and
/// then it is dropped.
struct Layout {
    Layout(const scene::Snapshot& world, const RenderSettings& settings);

    [[nodiscard]] std::uint64_t device_bytes() const;

    const scene::Snapshot* snapshot;
    Bounds bounds;
    /// The point of the world from which render space is measured.
    glm::dvec3 origin;
    MaterialLayout materials;
    VoxelLayout voxels;
    MeshLayout meshes;
    /// Without its addresses.
    shared::Surfaces parameters{};
};

} // namespace luxel::surface
