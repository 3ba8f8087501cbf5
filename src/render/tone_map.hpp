#pragma once

#include "gpu/device.hpp"
#include "luxel/image.hpp"
#include "luxel/settings.hpp"

namespace luxel::render {

/// `radiance` starts with `size` pixels of three floats.
[[nodiscard]] DisplayImage tone_map(gpu::Device& device, const gpu::Buffer& radiance,
                                    const glm::uvec2& size, const DisplaySettings& settings);

} // namespace luxel::render
