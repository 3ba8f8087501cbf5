#pragma once

#include "api/retry.hpp"
#include "luxel/renderer.hpp"
#include "luxel/vulkan.hpp"
#include "render/present/presenter.hpp"
#include "render/profile.hpp"

namespace luxel {

namespace render {
class GuideImages;
class Realtime;
} // namespace render

/// What a Renderer shows, and the steps that change it all or not at all.
class Renderer::State {
public:
    using SharedSnapshot = std::shared_ptr<const scene::Snapshot>;

    State(const Device& owner, const TracerSettings& settings);

    struct Picture {
        render::Stage stage;
        std::unique_ptr<render::Profile> profile;
        /// Newer than the stage's own while the budget refuses it.
        SharedSnapshot wanted;
        std::optional<Retry> retry;
        /// Set while the device holds a refused scene in place of this one.
        SharedSnapshot to_restore;
        /// Null until a host needs them.
        std::shared_ptr<const render::GuideImages> guide_images;
    };

    /// These two throw an InputError if there is none, and a BudgetError while the memory to undo a
    /// refused change is refused as well.
    [[nodiscard]] Picture& picture();
    [[nodiscard]] render::Realtime& realtime();

    /// The old picture goes only once the new one has its memory.
    void restart(const SharedSnapshot& snapshot, const RenderSettings& wanted_settings);
    /// Shows `snapshot` if the budget allows, and else the one that is shown already.
    void update(SharedSnapshot snapshot, const RenderSettings& wanted_settings, bool is_cut);
    void retry_refused_scene();

    [[nodiscard]] const render::GuideImages& guide_images();
    void set_denoiser(vulkan::DenoiserCallback denoiser);

    std::shared_ptr<gpu::Device> device;
    TracerSettings tracer;
    double compile_seconds = 0.0;
    render::Presenter presenter;

private:
    render::Stage show(render::Profile& profile, const SharedSnapshot& snapshot,
                       const RenderSettings& settings, bool is_cut);
    void restore(Picture& shown);

    [[nodiscard]] std::shared_ptr<const render::GuideImages>
    create_guide_images(const RenderSettings& settings);
    void connect_denoiser();

    std::optional<Picture> picture_;
    vulkan::DenoiserCallback denoiser_;
    std::uint64_t guide_generations_ = 0;
};

} // namespace luxel
