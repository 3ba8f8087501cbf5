#pragma once

#include "io/gltf/nodes.hpp"
#include "luxel/camera.hpp"

#include <vector>

namespace luxel::io::gltf {

/// One for each placed node that has a camera, in the order of the file's cameras.
[[nodiscard]] std::vector<Camera> place_cameras(const Document& document,
                                                const std::vector<Node>& nodes);

} // namespace luxel::io::gltf
