#pragma once

#include "trace/binary_bvh.hpp"
#include "trace/compute_world.h"

#include <vector>

namespace luxel::trace {

/// Folds a binary tree into wide nodes and appends them to `nodes`, the root first. Returns the
/// items in the order in which the nodes count them, starting at `first_item`.
[[nodiscard]] std::vector<std::uint32_t> append_wide_bvh(const BinaryNode& root,
                                                         std::uint32_t first_item,
                                                         std::vector<shared::WideNode>& nodes);

} // namespace luxel::trace
