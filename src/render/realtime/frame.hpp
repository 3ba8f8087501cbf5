#pragma once

#include "render/realtime/frame_buffers.hpp"
#include "render/realtime/moment.hpp"
#include "render/realtime/primary.hpp"

namespace luxel::render {

/// The shaders of a frame, specialised to a stage.
struct FramePipelines {
    FramePipelines(gpu::Device& device, const Stage& stage);

    const gpu::Pipeline* probes;
    const gpu::Pipeline* lighting;
    const gpu::Pipeline* tally;
    const gpu::Pipeline* change;
    const gpu::Pipeline* temporal;
    const gpu::Pipeline* filter;
    const gpu::Pipeline* anti_alias;
};

/// All that the passes of one realtime frame are made from.
struct FramePlan {
    const Stage& stage;
    const FrameBuffers& buffers;
    const PrimaryVisibility& primary;
    const Moment& moment;
    const Interval& interval;
    /// The interval's moved instances, then its edited bricks.
    gpu::Buffer lists;
    /// Why every pixel restarts, or `restart_none`.
    std::uint32_t restart = shared::restart_none;
    /// Frames for which nothing has moved or changed.
    std::uint32_t still_frames = 0;
};

/// Repeats some paths of the `last` frame on `stage`, which has that frame's camera, and measures
/// how their light has changed.
void record_probes(gpu::Commands& commands, const FramePipelines& pipelines, const Stage& stage,
                   const FrameBuffers& buffers, const Moment& last);

/// Turns `buffers.last` into `buffers.now`.
void record_frame(gpu::Commands& commands, const FramePipelines& pipelines, const FramePlan& plan);

} // namespace luxel::render
