#pragma once

#include "scene/chunk.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace luxel::scene {

/// How many cells of a chunk hold one material.
struct Stock {
    MaterialId material = air;
    std::uint16_t cells = 0;
};

/// The materials of `chunk` but air, in rising order. It reads only the bricks that it does not
/// share with `earlier`.
[[nodiscard]] std::vector<Stock> take_inventory(const Chunk& chunk, const Chunk& earlier,
                                                std::span<const Stock> earlier_inventory);

} // namespace luxel::scene
