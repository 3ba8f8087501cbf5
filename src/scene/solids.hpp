#pragma once

#include "luxel/bounds.hpp"
#include "scene/snapshot.hpp"

#include <map>
#include <span>
#include <utility>
#include <vector>

namespace luxel::scene {

/// Whether triangles of this material have an interior behind them.
[[nodiscard]] inline bool bounds_a_volume(const Material& material) {
    return material.transmission > 0.0F && !material.thin;
}

/// The clear volumes that a snapshot's meshes bound.
class Solids {
public:
    Solids() = default;
    /// `materials` stand for the snapshot's. Meshes that `earlier` has measured are not read again.
    Solids(const Snapshot& snapshot, std::span<const Material> materials, const Solids& earlier);

    /// That of the innermost one, else air. A mesh that is open on one side of `point` is not
    /// around it.
    [[nodiscard]] MaterialId material_around(const glm::dvec3& point) const;

private:
    /// Those of a mesh's primitives that have one material, counted from its base.
    using Shell = std::pair<std::shared_ptr<const Mesh>, MaterialId>;

    struct Solid {
        Shell shell;
        Bounds box;
        glm::dmat4x3 object_from_world;
        MaterialId material = air;
    };

    std::vector<Solid> solids_;
    std::map<Shell, Bounds> boxes_;
};

} // namespace luxel::scene
