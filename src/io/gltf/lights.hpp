#pragma once

#include "io/gltf/nodes.hpp"
#include "scene/punctual_light.hpp"

#include <vector>

namespace luxel::io::gltf {

/// One for each placed, visible node that has a KHR_lights_punctual light.
[[nodiscard]] std::vector<scene::PunctualLight> place_lights(const Document& document,
                                                             const std::vector<Node>& nodes);

} // namespace luxel::io::gltf
