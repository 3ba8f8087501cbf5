#pragma once

#include "luxel/renderer.hpp"
#include "render/guides.h"
#include "render/stage.hpp"
#include "render/surface_numbering.hpp"

namespace luxel::render {

/// Is given each pixel's surface, top row first.
using SurfaceVisitor = std::function<void(const PixelSurface&)>;

[[nodiscard]] PixelSurface decode(const shared::Guide& guide, const SurfaceNumbering& numbering);

/// Traces the ray through each pixel's centre. With more rays, albedo and normal are their means.
void trace_guides(gpu::Device& device, const Stage& stage, const SurfaceVisitor& visit,
                  std::uint32_t rays_in_a_pixel = 1);

/// One of the AOVs that come from those rays, of the surfaces that `visit_all` gives.
[[nodiscard]] Image guide_image(const RenderSettings& settings, Aov which,
                                const std::function<void(const SurfaceVisitor&)>& visit_all);

} // namespace luxel::render
