#pragma once

#include "render/realtime/frame_buffers.hpp"
#include "render/realtime/moment.hpp"
#include "render/realtime/primary.hpp"

namespace luxel::render {

/// The shaders of a frame, specialised to a stage. Those that it does not need are null.
struct FramePipelines {
    /// Compiles them and the primary rays' side by side, and waits for all.
    FramePipelines(gpu::Device& device, const Stage& stage);

    const gpu::Pipeline* lighting = nullptr;
    const gpu::Pipeline* close_count = nullptr;
    const gpu::Pipeline* tally = nullptr;
    const gpu::Pipeline* change = nullptr;
    const gpu::Pipeline* reuse = nullptr;
    const gpu::Pipeline* temporal = nullptr;
    const gpu::Pipeline* first_filter = nullptr;
    const gpu::Pipeline* filter = nullptr;
    const gpu::Pipeline* anti_alias = nullptr;
};

/// One realtime frame, and how it stands to the one before.
struct Frame {
    Moment moment;
    FrameBuffers buffers;
    Interval interval;
    /// The interval's moved instances, then its edited bricks.
    gpu::Buffer lists;
    /// Why every pixel restarts, or `restart_none`.
    std::uint32_t restart = shared::restart_none;
    /// An edit has brought in the first reflection, so that signal has no history.
    bool specular_is_new = false;
    /// Frames for which nothing has moved or changed.
    std::uint32_t still_frames = 0;

    [[nodiscard]] std::uint32_t number() const { return moment.lattice.frame; }
    /// Zero if the probes have not run.
    [[nodiscard]] std::uint32_t patches_in_a_row() const {
        return interval.light_has_changed ? buffers.patch_count.x : 0;
    }
    void bind_reprojection(gpu::Pass& pass) const;
    /// Declares that the pass reads and writes them.
    [[nodiscard]] shared::SignalImages images_of(gpu::Pass& pass,
                                                 const SignalBuffers& signal) const;
};

/// For a buffer that some settings do without.
[[nodiscard]] gpu::Address write_if_kept(gpu::Pass& pass, const gpu::Buffer& buffer);

/// With a mean of one.
[[nodiscard]] glm::vec3 sun_color(const Environment& environment);

} // namespace luxel::render
