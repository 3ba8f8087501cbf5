#pragma once

#include "io/gltf/geometry.hpp"
#include "io/gltf/materials.hpp"
#include "scene/mesh.hpp"

#include <glm/mat4x3.hpp>

#include <vector>

namespace luxel::io::gltf {

/// How one node bends its mesh.
struct Deformation {
    /// Of the morph targets; those past its end weigh nothing.
    std::vector<double> weights;
    /// For each joint of a skin, from the mesh as stored to the node's space.
    std::vector<glm::dmat4x3> joints;
    /// The node's own transform shows nothing, so only what its joints place is left.
    bool hides_unskinned = false;
};

/// The geometry, which has at least one triangle, morphed and skinned, with the attributes that
/// its material needs.
[[nodiscard]] scene::Primitive build_primitive(const Geometry& geometry,
                                               const Deformation& deformation,
                                               const MaterialUse& use,
                                               const scene::Material& material);

} // namespace luxel::io::gltf
