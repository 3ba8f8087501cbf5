#pragma once

#include "scene/snapshot.hpp"
#include "surface/surfaces.h"

#include <span>

namespace luxel::surface {

/// Triangles that share one acceleration structure.
struct Body {
    struct Piece {
        std::uint32_t first_vertex = 0;
        std::uint32_t vertex_count = 0;
        std::uint32_t first_triangle = 0;
        std::uint32_t triangle_count = 0;
        std::uint32_t first_extras = 0;
        /// As in shared::Part.
        std::uint32_t flags = 0;
    };
    std::vector<Piece> pieces;
};

struct BodyPlacement {
    std::uint32_t body = 0;
    /// The parts from here on are the body's pieces, in order.
    std::uint32_t first_part = 0;
    glm::dmat4x3 render_from_object{1.0};
};

/// A snapshot's meshes as shaders read them, on the host. Those that are placed once are baked into
/// render space as a single body, which rays cross faster than overlapping instances.
struct MeshLayout {
    /// `materials` are the snapshot's, as the renderer shows them.
    MeshLayout(const scene::Snapshot& snapshot, std::span<const scene::Material> materials,
               const glm::dvec3& origin);

    /// A triangle's corners in its body's space.
    [[nodiscard]] std::array<glm::vec3, 3> corners(const Body::Piece& piece,
                                                   std::uint32_t triangle) const;

    std::vector<shared::MeshVertex> vertices;
    std::vector<shared::VertexExtras> extras;
    std::vector<glm::uvec3> triangles;
    std::vector<shared::Part> parts;
    /// One for each instance.
    std::vector<shared::MeshTransform> transforms;
    std::vector<Body> bodies;
    std::vector<BodyPlacement> placements;
    bool has_instancing = false;
};

} // namespace luxel::surface
