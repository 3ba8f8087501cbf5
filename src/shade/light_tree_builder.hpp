#pragma once

#include "shade/emitter.hpp"
#include "shade/light_tree.h"

#include <span>
#include <vector>

namespace luxel::shade {

/// Sorts `members`, which all give light, into a subtree whose emitters start at index `first`.
/// Fills in its part of the tree's arrays, and returns its root.
[[nodiscard]] shared::LightNode build_light_subtree(std::vector<Emitter>& members,
                                                    std::uint32_t first,
                                                    std::span<shared::LightNode> nodes,
                                                    std::span<shared::PackedEmitter> emitters);

} // namespace luxel::shade
