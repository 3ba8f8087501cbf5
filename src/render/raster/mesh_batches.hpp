#pragma once

#include "render/raster/raster.h"
#include "surface/mesh_layout.hpp"

#include <vector>

namespace luxel::render {

/// Every triangle of `meshes`, which are the snapshot's. They hold wherever the instances move.
[[nodiscard]] std::vector<shared::Batch> mesh_batches(const scene::Snapshot& snapshot,
                                                      const surface::MeshLayout& meshes);

} // namespace luxel::render
