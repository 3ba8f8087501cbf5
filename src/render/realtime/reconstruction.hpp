#pragma once

#include "render/realtime/frame.hpp"
#include "render/realtime/steps.hpp"

namespace luxel::render {

/// Turns the frame's samples and the last frame's history into each signal's colours.
void record_reconstruction(const Steps& steps, const FramePipelines& pipelines, const Stage& stage,
                           const Frame& frame);

} // namespace luxel::render
