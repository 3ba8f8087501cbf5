#pragma once

#include "render/raster/raster.h"
#include "scene/snapshot.hpp"
#include "surface/surfaces.h"

#include <span>
#include <vector>

namespace luxel::render {

/// Every triangle of `parts`, which are the snapshot's. They hold wherever the instances move.
[[nodiscard]] std::vector<shared::Batch> mesh_batches(const scene::Snapshot& snapshot,
                                                      std::span<const shared::Part> parts);

} // namespace luxel::render
