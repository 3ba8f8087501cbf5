#pragma once

#include "io/vox/chunks.hpp"
#include "luxel/camera.hpp"

#include <vector>

namespace luxel::io::vox {

/// The rCAM slots that hold a view, in order, each named "slot N".
[[nodiscard]] std::vector<Camera> cameras_of(const File& file, double voxel_size);

} // namespace luxel::io::vox
