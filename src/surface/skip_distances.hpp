#pragma once

#include "surface/surfaces.h"

#include <span>

namespace luxel::surface {

/// Gives each empty entry of a directory of `size` its skip distances, none above `longest`.
void add_skip_distances(std::span<shared::TreeNode> directory, const glm::ivec3& size, int longest);

} // namespace luxel::surface
