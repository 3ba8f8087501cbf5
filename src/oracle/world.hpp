#pragma once

#include "luxel/renderer.hpp"
#include "oracle/ray.hpp"
#include "scene/snapshot.hpp"

#include <optional>

namespace luxel::oracle {

/// What a ray meets first. Lengths are in metres.
struct Hit {
    PixelSurface::Kind kind = PixelSurface::Kind::miss;
    double distance = 0.0;
    /// Faces the ray.
    glm::dvec3 normal{0.0};
    /// Where a reflected ray starts: just off the surface, on the side that the ray came from.
    glm::dvec3 departure{0.0};
    glm::ivec3 cell{0};
    std::uint8_t face = 0;
    scene::MaterialId material = scene::air;
};

/// How a surface answers to light.
struct Finish {
    glm::dvec3 albedo{0.0};
    glm::dvec3 emission{0.0};
};

/// Every surface of one picture: the snapshot's and the ground. The snapshot must outlive it.
class World {
public:
    World(const scene::Snapshot& snapshot, const RenderSettings& settings);

    [[nodiscard]] Hit trace(const Ray& ray) const;
    /// Black for a miss and for a buried ray.
    [[nodiscard]] Finish finish(const Hit& hit) const;

    /// None when the settings have no ground, or the eye is not above it.
    [[nodiscard]] const std::optional<Ground>& ground() const { return ground_; }

private:
    [[nodiscard]] Hit trace_voxels(const Ray& ray) const;
    [[nodiscard]] Hit trace_ground(const Ray& ray) const;

    const scene::Snapshot* snapshot_;
    std::optional<Ground> ground_;
    MaterialMode mode_;
};

} // namespace luxel::oracle
