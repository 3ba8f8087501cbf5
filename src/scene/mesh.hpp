#pragma once

#include "scene/material.hpp"

#include <glm/mat4x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <memory>
#include <vector>

namespace luxel::scene {

/// Triangles of one material. Positions are finite and indices in range; every other attribute has
/// one finite value for each position, or is empty.
struct Primitive {
    std::vector<glm::vec3> positions;
    /// Counter-clockwise from the front. Never empty; may be degenerate.
    std::vector<glm::uvec3> triangles;
    /// Of unit length or zero. Where they are missing or zero, the triangle is shaded flat.
    std::vector<glm::vec3> normals;
    /// The bitangent is cross(normal, xyz) times w. Present where the material has a normal map.
    std::vector<glm::vec4> tangents;
    std::array<std::vector<glm::vec2>, 2> uv_sets;
    /// Linear RGBA that multiplies the base colour and alpha.
    std::vector<glm::vec4> colors;
    /// Counted from the instance's `material_base`.
    MaterialId material = 0;
};

/// Its triangles are numbered through its primitives, in order.
struct Mesh {
    /// Never empty.
    std::vector<Primitive> primitives;
};

struct MeshInstance {
    std::shared_ptr<const Mesh> mesh;
    /// Finite and invertible. One that mirrors leaves the front on the same side of the surface.
    glm::dmat4x3 world_from_object{1.0};
    MaterialId material_base = 0;
    std::string name;
    /// It has moved or is going to, so a renderer keeps it apart from the meshes that stand still.
    bool is_mobile = false;
};

} // namespace luxel::scene
