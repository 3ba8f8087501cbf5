#pragma once

#include "io/gltf/document.hpp"

#include <glm/mat4x4.hpp>

#include <vector>

namespace luxel::io::gltf {

/// How many copies of its mesh a node shows: one, unless it uses EXT_mesh_gpu_instancing.
[[nodiscard]] std::uint64_t count_copies(const Document& document, const JsonValue& node);

/// For each copy, from its space to the node's.
[[nodiscard]] std::vector<glm::dmat4> copy_transforms(const Document& document,
                                                      const JsonValue& node);

} // namespace luxel::io::gltf
