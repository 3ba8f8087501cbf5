#pragma once

#include "gpu/tracked_array.hpp"
#include "scene/snapshot.hpp"
#include "surface/surfaces.h"

#include <span>

namespace luxel::surface {

/// A driver builds a structure in one submission, and an H200 takes 25 ms over so many.
inline constexpr std::uint32_t most_triangles_at_once = 1U << 22U;

/// Triangles that are placed together.
struct Body {
    /// A primitive, or up to `most_triangles_at_once` of a larger one.
    struct Piece {
        /// In its mesh.
        std::uint32_t primitive = 0;
        std::uint32_t first_in_primitive = 0;
        std::uint32_t first_vertex = 0;
        std::uint32_t vertex_count = 0;
        std::uint32_t first_triangle = 0;
        std::uint32_t triangle_count = 0;
        std::uint32_t first_extras = 0;
        /// As in shared::Part.
        std::uint32_t flags = 0;
    };
    std::vector<Piece> pieces;
    /// Around its vertices, unless it is baked.
    Bounds box;
};

struct BodyPlacement {
    std::uint32_t body = 0;
    /// The parts from here on are the body's pieces, in order.
    std::uint32_t first_part = 0;
    glm::dmat4x3 render_from_object{1.0};
};

/// A snapshot's meshes as shaders read them, on the host. Those that are placed once and stand
/// still are baked into render space as a single body, which rays cross faster than overlapping
/// instances.
struct MeshLayout {
    /// `materials` are the snapshot's, as the renderer shows them.
    MeshLayout(const scene::Snapshot& snapshot, std::span<const scene::Material> materials,
               const glm::dvec3& origin);

    /// Whether a baked instance lies elsewhere in `next`.
    [[nodiscard]] bool moves_baked(const scene::Snapshot& snapshot,
                                   const scene::Snapshot& next) const;
    /// For another snapshot of the same world, which leaves baked instances and their origin alone.
    void follow(const scene::Snapshot& snapshot, const glm::dvec3& origin);
    /// Frees what only `corners` and the first upload need.
    void forget_vertices();

    /// Of an instance that is not baked, in its own space.
    [[nodiscard]] const Bounds& box_of(std::size_t instance) const {
        return bodies[placements[placement_of[instance]].body].box;
    }
    [[nodiscard]] bool is_baked(std::size_t instance) const {
        return has_baked && placement_of[instance] == 0;
    }
    /// A triangle's corners in its body's space.
    [[nodiscard]] std::array<glm::vec3, 3> corners(const Body::Piece& piece,
                                                   std::uint32_t triangle) const;

    std::vector<shared::MeshVertex> vertices;
    std::vector<shared::VertexExtras> extras;
    std::vector<glm::uvec3> triangles;
    std::vector<shared::Part> parts;
    /// One for each instance.
    gpu::TrackedArray<shared::MeshTransform> transforms;
    std::vector<std::size_t> placement_of;
    std::vector<Body> bodies;
    std::vector<BodyPlacement> placements;
    /// If so, the first body and the first placement are theirs.
    bool has_baked = false;
    bool has_instancing = false;
};

} // namespace luxel::surface
