#pragma once

#include "oracle/view.hpp"
#include "oracle/world.hpp"
#include "support/bundle.hpp"
#include "support/tube.hpp"

namespace luxel::testing {

/// A tracer's answer for one pixel, held against the world. Ask the questions in order: each takes
/// a yes to those before it for granted.
class Claim {
public:
    /// `is_packed` says that the surface was read from a realtime frame's buffers.
    Claim(const oracle::World& world, const glm::dvec3& eye, double scene_size,
          const oracle::Ray& ray, double distance, const PixelSurface& surface, bool is_packed)
        : world_(&world), eye_(eye), ray_(ray), bundle_(ray, scene_size), distance_(distance),
          surface_(surface), is_packed_(is_packed) {}

    /// The world has such a voxel face, triangle or ground.
    [[nodiscard]] bool names_a_surface() const;
    /// The point of the exact ray at the claimed depth is within tolerance of the surface.
    [[nodiscard]] bool lies_on_its_surface() const;
    /// Material, albedo and normal are those of the surface that is named.
    [[nodiscard]] bool describes_its_surface() const;
    /// A ray within tolerance gets as far as the surface, and may stop there.
    [[nodiscard]] bool is_reachable() const;

private:
    [[nodiscard]] const oracle::PlacedGrid& grid() const;
    [[nodiscard]] const oracle::Triangle* triangle() const;
    [[nodiscard]] Tube tube_in(const oracle::PlacedGrid& placed) const;
    /// In metres, at the claimed depth.
    [[nodiscard]] double tolerance() const;
    [[nodiscard]] double height_over_ground() const;

    [[nodiscard]] bool has_albedo(const glm::vec3& albedo) const;
    [[nodiscard]] bool describes_its_voxel() const;
    [[nodiscard]] bool describes_its_triangle() const;
    [[nodiscard]] bool passes_grid(std::uint32_t instance) const;
    [[nodiscard]] bool passes_triangles() const;
    [[nodiscard]] bool passes_ground() const;

    const oracle::World* world_;
    glm::dvec3 eye_;
    oracle::Ray ray_;
    Bundle bundle_;
    double distance_;
    PixelSurface surface_;
    bool is_packed_;
};

} // namespace luxel::testing
