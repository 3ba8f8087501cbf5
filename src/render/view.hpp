#pragma once

#include "luxel/settings.hpp"
#include "render/view.h"

namespace luxel::render {

/// `tree_corner` is the cell that shaders count from. Throws an InputError if the camera or the
/// ground is too far from it.
[[nodiscard]] shared::View make_view(const RenderSettings& settings, double voxel_size,
                                     const glm::ivec3& tree_corner);

} // namespace luxel::render
