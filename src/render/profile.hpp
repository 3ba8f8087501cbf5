#pragma once

#include "luxel/renderer.hpp"
#include "render/guides.hpp"
#include "render/stage.hpp"

namespace luxel::render {

/// One way to make a picture of a stage. It takes its memory when it is made, for one set of
/// settings, of which only the camera and the environment may change.
class Profile {
public:
    Profile() = default;
    Profile(const Profile&) = delete;
    Profile& operator=(const Profile&) = delete;
    virtual ~Profile() = default;

    /// Comes before any other call, and again whenever the stage is another. It waits for its
    /// pipelines, and if it throws, the earlier stage is still shown.
    virtual void show(const Stage& stage, bool is_cut) = 0;
    /// For a stage that was made anew to look as the last one did. The picture so far stays.
    virtual void show_again(const Stage& stage) { show(stage, false); }
    /// Adds samples or frames, and waits for them.
    virtual void render(std::uint32_t count, const ProgressCallback& progress) = 0;

    /// Starts with three floats for each pixel, and holds them until the next call.
    [[nodiscard]] virtual gpu::Buffer radiance() = 0;
    /// One of the AOVs that are not guides.
    [[nodiscard]] virtual Image aov(Aov which) = 0;
    virtual void visit_surfaces(const SurfaceVisitor& visit) = 0;
    [[nodiscard]] virtual RenderStats stats() = 0;
};

/// Its place among a pixel's layers. Throws an InputError unless the settings keep it.
[[nodiscard]] std::uint32_t layer_of(Aov which, const RenderSettings& settings);

/// The image of three floats a pixel that is `index`th in `images`.
[[nodiscard]] Image read_image(gpu::Device& device, const gpu::Buffer& images,
                               const RenderSettings& settings, std::uint32_t index = 0);

/// Adds a finished submission's times.
void add_times(RenderStats& stats, const gpu::SubmissionResult& result);

/// The rays that a buffer of one shared::PathCounters has counted.
[[nodiscard]] std::uint64_t counted_rays(gpu::Device& device, const gpu::Buffer& counters);

} // namespace luxel::render
