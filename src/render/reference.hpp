#pragma once

#include "render/pacer.hpp"
#include "render/profile.hpp"
#include "render/reference.h"

#include <deque>
#include <optional>

namespace luxel::render {

/// The reference profile: a progressive, unbiased picture of one stage.
class Reference : public Profile {
public:
    Reference(gpu::Device& device, const RenderSettings& settings);

    /// Restarts the picture.
    void show(const Stage& stage, bool is_cut) override;
    void render(std::uint32_t samples, const ProgressCallback& progress) override;

    [[nodiscard]] gpu::Buffer radiance() override;
    [[nodiscard]] Image aov(Aov which) override;
    void visit_surfaces(const SurfaceVisitor& visit) override;
    [[nodiscard]] RenderStats stats() override;

private:
    struct Launch {
        gpu::Submission submission;
        std::uint32_t paths = 0;
    };

    [[nodiscard]] const Stage& stage() const { return stage_.value(); }
    [[nodiscard]] std::uint32_t reserve_paths(std::uint64_t wanted);
    void launch(shared::PathBatch batch);
    /// Returns how many paths it traced.
    std::uint32_t finish_oldest_launch();

    gpu::Device* device_;
    std::uint32_t pixel_count_;
    std::uint32_t layer_count_;
    std::optional<Stage> stage_;
    /// Three floats a pixel, one image after another for each layer.
    gpu::Buffer means_;
    /// Null until it is asked for, and again after more samples.
    gpu::Buffer denoised_;
    gpu::Buffer counters_;
    gpu::Buffer samples_;
    const gpu::Pipeline* trace_ = nullptr;
    const gpu::Pipeline* resolve_ = nullptr;
    Pacer pacer_;
    std::deque<Launch> in_flight_;
    RenderStats stats_;
};

} // namespace luxel::render
