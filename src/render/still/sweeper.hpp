#pragma once

#include "luxel/renderer.hpp"
#include "render/pacer.hpp"
#include "render/reference.h"
#include "render/stage.hpp"
#include "render/still/film.hpp"
#include "render/still/sample_plan.hpp"

#include <deque>
#include <functional>

namespace luxel::render {

/// Traces the reference's paths into a film, in sweeps that give each open pixel the same number.
class Sweeper {
public:
    /// Is told how many paths each launch has traced, once it has.
    using Observer = std::function<void(std::uint32_t)>;

    Sweeper(gpu::Device& device, const RenderSettings& settings);

    /// The calls below must be given this stage.
    void show(const Stage& stage);
    void reset_stats();

    /// Launches one sweep of up to `most` samples, and returns their count.
    [[nodiscard]] std::uint32_t sweep(const Stage& stage, Film& film, const SamplePlan& plan,
                                      std::uint32_t most, const Observer& observe);
    /// Waits until no more than `to_leave` launches are in flight.
    void finish(const Observer& observe, std::size_t to_leave = 0);

    /// Rays and times.
    [[nodiscard]] RenderStats stats() const;

private:
    struct Launch {
        gpu::Submission submission;
        std::uint32_t paths = 0;
        /// As Pacer::observe takes it.
        double coverage = 0.0;
    };

    [[nodiscard]] std::uint32_t sweep_length(const Film& film, const SamplePlan& plan,
                                             std::uint32_t most) const;
    [[nodiscard]] std::uint32_t reserve_paths(std::uint64_t wanted);
    [[nodiscard]] gpu::Submission launch(const Stage& stage, const Film& film,
                                         shared::PathBatch batch);

    gpu::Device* device_;
    FilmLayers layers_;
    gpu::Buffer counters_;
    gpu::Buffer samples_;
    const gpu::Pipeline* trace_ = nullptr;
    const gpu::Pipeline* resolve_ = nullptr;
    Pacer first_pace_;
    Pacer pacer_;
    /// In the last sweep.
    std::uint64_t open_pixels_ = 0;
    std::deque<Launch> in_flight_;
    RenderStats stats_;
};

} // namespace luxel::render
