#pragma once

#include "render/realtime/frame.hpp"
#include "render/realtime/steps.hpp"

namespace luxel::render {

inline constexpr const char* lighting_pass = "lighting";

/// Repeats some paths of the `last` moment on `stage`, which has that moment's camera, and measures
/// how their light has changed.
void record_probes(const Steps& steps, const FramePipelines& pipelines,
                   const PrimaryVisibility& primary, const Stage& stage, const Frame& frame,
                   const Moment& last);

/// Fills the frame's G-buffers and samples.
void record_sampling(const Steps& steps, const FramePipelines& pipelines,
                     const PrimaryVisibility& primary, const Stage& stage, const Frame& frame);

} // namespace luxel::render
