#pragma once

#include "render/realtime/frame.hpp"

namespace luxel::render {

/// Turns the frame's samples and the last frame's history into each signal's colours.
void record_reconstruction(gpu::Commands& commands, const FramePipelines& pipelines,
                           const Stage& stage, const Frame& frame);

} // namespace luxel::render
