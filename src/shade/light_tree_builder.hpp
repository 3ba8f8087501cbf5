#pragma once

#include "shade/emitter.hpp"
#include "shade/light_tree.h"

#include <span>
#include <vector>

namespace luxel::shade {

/// The arrays of a shared::LightTree.
struct PackedLightTree {
    std::vector<shared::LightNode> nodes;
    std::vector<shared::PackedEmitter> emitters;
    /// Empty if no emitter is an area.
    std::vector<std::uint32_t> slots;
    std::uint32_t root_link = 0;
    bool has_points = false;
};

/// Leaves out emitters that give no light, such as degenerate triangles. The result does not depend
/// on the number of threads.
[[nodiscard]] PackedLightTree build_light_tree(std::span<const Emitter> emitters);

} // namespace luxel::shade
