#pragma once

#include "luxel/renderer.hpp"
#include "render/pacer.hpp"
#include "render/reference.h"
#include "render/stage.hpp"

#include <deque>

namespace luxel::render {

/// The reference profile: a progressive, unbiased picture of one stage.
class Reference {
public:
    Reference(gpu::Device& device, Stage stage);

    void render(std::uint32_t samples, const ProgressCallback& progress);

    [[nodiscard]] const Stage& stage() const { return stage_; }
    /// Three floats a pixel, one image after another for each layer.
    [[nodiscard]] const gpu::Buffer& means() const { return means_; }
    [[nodiscard]] Image layer(std::uint32_t index) const;
    [[nodiscard]] RenderStats stats() const;
    [[nodiscard]] double compile_seconds() const { return stats_.compile_seconds; }

private:
    struct Launch {
        gpu::Submission submission;
        std::uint32_t paths = 0;
    };

    [[nodiscard]] std::uint32_t pixel_count() const;
    [[nodiscard]] std::uint32_t layer_count() const;
    [[nodiscard]] std::uint32_t reserve_paths(std::uint64_t wanted);
    void launch(shared::PathBatch batch);
    /// Returns how many paths it traced.
    std::uint32_t finish_oldest_launch();

    gpu::Device* device_;
    Stage stage_;
    gpu::Buffer means_;
    gpu::Buffer counters_;
    gpu::Buffer samples_;
    const gpu::Pipeline* trace_ = nullptr;
    const gpu::Pipeline* resolve_ = nullptr;
    Pacer pacer_;
    std::deque<Launch> in_flight_;
    RenderStats stats_;
};

} // namespace luxel::render
