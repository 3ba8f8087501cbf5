#pragma once

#include "io/gltf/document.hpp"

#include <glm/mat4x4.hpp>

#include <optional>
#include <vector>

namespace luxel::io::gltf {

struct Node {
    JsonValue json;
    glm::dmat4 world_from_node{1.0};
    /// Of its mesh's morph targets, unless it leaves them to the mesh.
    std::optional<std::vector<double>> weights;
    /// Whether it belongs to the chosen scene.
    bool placed = false;
    /// KHR_node_visibility hides meshes and lights, but not cameras.
    bool visible = true;
};

/// All of the file's nodes, in its order, posed at the options' time. Throws an InputError unless
/// they form trees.
[[nodiscard]] std::vector<Node> pose_nodes(const Document& document, const LoadOptions& options);

} // namespace luxel::io::gltf
