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

/// Whether its interior, if it has one, absorbs or scatters.
[[nodiscard]] inline bool is_murky(const Material& material) {
    return material.absorption + material.scattering != glm::vec3(0.0F);
}

/// Water's index is 1.33, and no glass has under 1.4.
[[nodiscard]] inline bool is_liquid(const Material& material) {
    return material.ior < 1.4F;
}

/// The clear volumes that a snapshot's meshes bound.
class Solids {
public:
    Solids() = default;
    /// `materials` stand for the snapshot's. Meshes that `earlier` has measured are not read again.
    Solids(const Snapshot& snapshot, std::span<const Material> materials, const Solids& earlier);

    /// That of the innermost one, else air. A liquid's open surface holds the points below that
    /// see its back. `snapshot` is the one it was made of.
    [[nodiscard]] MaterialId material_around(const Snapshot& snapshot,
                                             const glm::dvec3& point) const;

private:
    /// Those of a mesh's primitives that have one material, counted from its base.
    using Shell = std::pair<std::shared_ptr<const Mesh>, MaterialId>;

    struct Solid {
        Shell shell;
        Bounds box;
        glm::dmat4x3 object_from_world;
        MaterialId material = air;
        bool is_liquid = false;

        /// A measure of the way out; endless for a point outside.
        [[nodiscard]] double depth_of(const Snapshot& snapshot, const glm::dvec3& point) const;
    };

    std::vector<Solid> solids_;
    std::map<Shell, Bounds> boxes_;
};

} // namespace luxel::scene
