#pragma once

#include "scene/snapshot.hpp"

#include <vector>

namespace luxel::scene {

/// Whether its triangles face all ways alike, as those around a volume do.
[[nodiscard]] bool is_closed(const Primitive& primitive);

/// The materials of solid glass, but not of liquids, whose every connected piece is nearly flat,
/// such as a window of one quad. Unless they enclose a volume together, all the world behind them
/// would count as glass.
[[nodiscard]] std::vector<MaterialId> glass_of_sheets(const Snapshot& snapshot);

} // namespace luxel::scene
