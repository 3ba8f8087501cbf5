#pragma once

#include "core/image_view.hpp"
#include "gpu/device.hpp"
#include "luxel/image.hpp"
#include "luxel/settings.hpp"

namespace luxel::render {

/// What radiance is multiplied by. Throws an InputError for a wild exposure.
[[nodiscard]] float exposure_scale(float exposure);

/// Has its pipeline compiled meanwhile.
void prepare_tone_map(gpu::Device& device);

/// `radiance` starts with `size` pixels of three floats. Throws an InputError for a wild exposure.
[[nodiscard]] DisplayImage tone_map(gpu::Device& device, const gpu::Buffer& radiance,
                                    const glm::uvec2& size, const DisplaySettings& settings);

/// The same from the host's memory. `alpha` may be empty; else `radiance` is multiplied by it, and
/// the result has it as a fourth channel and is not.
[[nodiscard]] DisplayImage tone_map(gpu::Device& device, const ImageView& radiance,
                                    const Image& alpha, const DisplaySettings& settings);

} // namespace luxel::render
