#pragma once

#include "render/pacer.hpp"
#include "render/profile.hpp"
#include "render/realtime/foreign_denoiser.hpp"
#include "render/realtime/frame.hpp"
#include "render/realtime/steps.hpp"

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

namespace luxel::render {

/// The realtime profile: one path a pixel in each frame, reused and filtered.
class Realtime : public Profile {
public:
    Realtime(gpu::Device& device, const TracerSettings& tracer, const RenderSettings& settings);

    void show(const Stage& stage, bool is_cut) override;
    void render(std::uint32_t frames, const ProgressCallback& progress) override;
    void queue_frame();
    [[nodiscard]] FrameStats finish_frame();

    /// Frames need one under Denoiser::host, and else ignore it.
    void set_denoiser(ForeignDenoiser denoiser);
    /// Those of the last frame. They take memory from the first call on.
    [[nodiscard]] const GuideBuffers& guides();
    [[nodiscard]] FrameFacts last_facts() const;

    [[nodiscard]] gpu::Buffer radiance() override;
    [[nodiscard]] Image aov(Aov which) override;
    void visit_surfaces(const SurfaceVisitor& visit) override;
    [[nodiscard]] RenderStats stats() override;

private:
    /// All that `show` makes.
    struct Showing {
        Stage stage;
        FramePipelines pipelines;
    };
    struct Queued {
        std::vector<gpu::Submission> submissions;
        /// The most pixels whose paths one of them follows.
        std::uint32_t longest_run = 0;
        std::uint64_t scene_version = 0;
    };

    [[nodiscard]] const Showing& showing() const;
    [[nodiscard]] const Frame& last_frame() const;
    [[nodiscard]] std::uint32_t reason_to_restart() const;
    [[nodiscard]] bool can_give_guides() const;
    [[nodiscard]] Frame plan_frame();
    [[nodiscard]] Queued submit(const std::function<void(const Steps&)>& record_frame);
    /// Returns null if the budget has no room for them.
    [[nodiscard]] gpu::Buffer store_lists(const Interval& interval);
    [[nodiscard]] const gpu::Pipeline& read_out_pipeline() const;
    void record_read_out(gpu::Pass pass, shared::ReadOutPass subject,
                         const gpu::Buffer& output) const;
    [[nodiscard]] gpu::Buffer read_out(std::uint32_t subject);

    gpu::Device* device_;
    TracerSettings tracer_;
    /// For the next frame.
    FrameBuffers buffers_;
    /// One for each frame that may be in flight, and one to fill.
    std::array<gpu::Buffer, gpu::frames_in_flight + 1> lists_;
    std::optional<Showing> showing_;
    std::optional<PrimaryVisibility> primary_;

    ForeignDenoiser denoiser_;
    std::optional<GuideBuffers> guides_;
    bool guides_are_filled_ = false;

    std::optional<Frame> last_;
    bool is_cut_ = false;
    Pacer pacer_;
    std::deque<Queued> queued_;
    RenderStats stats_;
};

} // namespace luxel::render
