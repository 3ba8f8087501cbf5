#pragma once

#include "render/device_scene.hpp"
#include "render/view.hpp"
#include "shade/distant_lights.hpp"
#include "shade/sky_image.hpp"

namespace luxel::render {

/// All that a tracing pass reads: the scene, its environment and the view.
class Stage {
public:
    /// Shares what still serves with `earlier`, which may be null.
    Stage(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
          const TracerSettings& tracer, const RenderSettings& settings, const Stage* earlier);

    [[nodiscard]] const DeviceScene& scene() const { return *scene_; }
    [[nodiscard]] const RenderSettings& settings() const { return settings_; }
    [[nodiscard]] const View& view() const { return view_; }

    /// The tracing shader `kernel`, specialised to what is on this stage.
    [[nodiscard]] const gpu::Pipeline& pipeline(gpu::Device& device, std::string_view kernel,
                                                gpu::Constants constants = {}) const;
    void bind(gpu::Pass& pass) const;

private:
    RenderSettings settings_;
    std::shared_ptr<const DeviceScene> scene_;
    View view_;
    shade::DistantLights distant_lights_;
    shade::SkyImage sky_image_;
};

} // namespace luxel::render
