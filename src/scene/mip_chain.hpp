#pragma once

#include "scene/texture.hpp"

namespace luxel::scene {

/// The levels below `texture`, each half the size of the last, down to one texel.
[[nodiscard]] std::vector<Texture> smaller_levels(const Texture& texture, bool is_srgb);

} // namespace luxel::scene
