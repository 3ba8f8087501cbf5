#pragma once

#include "scene/snapshot.hpp"

namespace luxel::scene {

/// The built-in street: always the same cells, which are life size at 0.1 m.
[[nodiscard]] Snapshot build_street(double voxel_size);

} // namespace luxel::scene
