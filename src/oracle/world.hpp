#pragma once

#include "luxel/renderer.hpp"
#include "oracle/mesh_point.hpp"
#include "oracle/placed_grid.hpp"

#include <optional>

namespace luxel::oracle {

/// What a ray meets first. Lengths are in metres.
struct Hit {
    PixelSurface::Kind kind = PixelSurface::Kind::miss;
    double distance = 0.0;
    /// Of the geometry; faces the ray.
    glm::dvec3 normal{0.0};
    /// Points just off the surface, on the side that the ray came from and on the other.
    glm::dvec3 before{0.0};
    glm::dvec3 beyond{0.0};
    /// What fills the space on those two sides.
    scene::MaterialId from = scene::air;
    scene::MaterialId into = scene::air;

    /// As in PixelSurface.
    std::uint32_t instance = 0;
    glm::ivec3 cell{0};
    std::uint8_t face = 0;
    scene::MaterialId material = scene::air;
    /// On a triangle.
    std::optional<MeshPoint> point;
};

/// How a surface answers to light.
struct Finish {
    enum class Kind : std::uint8_t {
        lambertian,
        /// Scatters nothing.
        unlit,
        glass,
        thin_glass,
        /// Between voxels of one refractive index: rays pass as if it were not there.
        open,
        /// Beyond the oracle's path tracer.
        other,
    };
    Kind kind = Kind::unlit;
    glm::dvec3 albedo{0.0};
    glm::dvec3 emission{0.0};
    /// The refractive index beyond the surface over the index before it.
    double eta = 1.0;
};

/// Whether a point of a triangle stops a ray.
using Stops = std::function<bool(const MeshPoint&)>;

/// The rule for the ray through a pixel's centre, with every alpha `alpha_error` more.
[[nodiscard]] Stops centre_ray_rule(double alpha_error = 0.0);

/// Every surface of one picture: the snapshot's and the ground. The snapshot must outlive it.
class World {
public:
    World(const scene::Snapshot& snapshot, const RenderSettings& settings);

    [[nodiscard]] Hit trace(const Ray& ray, const Stops& stops) const;
    [[nodiscard]] Hit trace_triangles(const Ray& ray, const Stops& stops) const;
    [[nodiscard]] Hit hit_at(const Crossing& crossing, const Ray& ray) const;
    /// Black for a miss and for a buried ray.
    [[nodiscard]] Finish finish(const Hit& hit) const;

    /// Whether rays may travel through voxels of this material; false for air.
    [[nodiscard]] bool is_clear(scene::MaterialId material) const;
    /// What the voxel around `point` holds.
    [[nodiscard]] scene::MaterialId material_around(const glm::dvec3& point) const;

    /// The material of the innermost closed, solid mesh around `point`, or of a murky, open one
    /// right above it.
    [[nodiscard]] scene::MaterialId solid_around(const glm::dvec3& point) const;

    [[nodiscard]] const scene::Snapshot& snapshot() const { return *snapshot_; }
    [[nodiscard]] const std::vector<PlacedGrid>& grids() const { return grids_; }
    [[nodiscard]] const Triangles& triangles() const { return triangles_; }
    /// None when the settings have no ground, or the eye is not above it.
    [[nodiscard]] const std::optional<Ground>& ground() const { return ground_; }

private:
    [[nodiscard]] Hit trace_grid(std::uint32_t instance, const Ray& ray) const;
    [[nodiscard]] Hit trace_ground(const Ray& ray) const;
    [[nodiscard]] double ior(scene::MaterialId material) const;

    const scene::Snapshot* snapshot_;
    std::vector<PlacedGrid> grids_;
    Triangles triangles_;
    std::optional<Ground> ground_;
    MaterialMode mode_;
};

} // namespace luxel::oracle
