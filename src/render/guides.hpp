#pragma once

#include "luxel/renderer.hpp"
#include "render/stage.hpp"

namespace luxel::render {

/// Traces the ray through each pixel's centre, and gives `consume` the answers, top row first.
void trace_guides(gpu::Device& device, const Stage& stage,
                  const std::function<void(const PixelSurface&)>& consume);

/// One of the AOVs that come from those rays.
[[nodiscard]] Image guide_image(gpu::Device& device, const Stage& stage, Aov which);

} // namespace luxel::render
