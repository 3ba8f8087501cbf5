#pragma once

#include "scene/material.hpp"
#include "scene/mesh.hpp"

namespace luxel::scene {

/// The map whose coordinates orient a material's tangents, or null when it needs none.
[[nodiscard]] const TextureUse* normal_map_of(const Material& material);

/// Gives the primitive tangents if its material needs them and it has none. They follow MikkTSpace
/// (Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008): the tangent points to the right
/// of the normal map and the bitangent to its top. Vertices are split where the map is mirrored,
/// and at every edge of a primitive without normals; triangles keep their order.
void add_missing_tangents(Primitive& primitive, const Material& material);

} // namespace luxel::scene
