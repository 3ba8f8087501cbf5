#pragma once

#include "shade/emitter.hpp"
#include "shade/light_tree.h"

#include <cstdint>
#include <span>

namespace luxel::shade {

struct LightTreeArrays {
    /// In the order of `emitters`.
    std::span<Emitter> sources;
    std::span<shared::LightNode> nodes;
    std::span<shared::PackedEmitter> emitters;
};

/// Sorts `members`, which all give light, into a subtree whose emitters start at index `first`.
/// Fills in its part of the tree's arrays, and returns its root.
[[nodiscard]] shared::LightNode build_light_subtree(std::span<const Emitter> members,
                                                    const LightTreeArrays& tree,
                                                    std::uint32_t first);

} // namespace luxel::shade
