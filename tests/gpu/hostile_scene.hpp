#pragma once

#include "support/scene_builder.hpp"

#include <vector>

namespace luxel::testing {

/// Materials, triangles and lights at the ends of their legal ranges, with every light `gain` times
/// as bright, beside whatever `builder` holds. The light is split, and the picture denoised.
[[nodiscard]] Shot hostile_shot(Mode mode, float gain, SceneBuilder builder = {});

/// Views of it that graze, lie on and lie in its surfaces, and that are very wide and very narrow.
[[nodiscard]] std::vector<Camera> hostile_cameras();

} // namespace luxel::testing
