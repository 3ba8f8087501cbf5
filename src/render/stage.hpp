#pragma once

#include "render/view.h"
#include "shade/distant_lights.hpp"
#include "surface/device_materials.hpp"
#include "trace/traced_scene.hpp"

namespace luxel::render {

/// All that a tracing pass reads: geometry, materials, lights and the view.
class Stage {
public:
    Stage(gpu::Device& device, trace::TracedScene scene, const RenderSettings& settings);

    [[nodiscard]] const trace::TracedScene& scene() const { return scene_; }
    [[nodiscard]] const RenderSettings& settings() const { return settings_; }

    /// The tracing shader `kernel`, specialised to what is on this stage.
    [[nodiscard]] const gpu::Pipeline& pipeline(gpu::Device& device, std::string_view kernel,
                                                gpu::Constants constants = {}) const;
    void bind(gpu::Pass& pass) const;
    void bind_view(gpu::Pass& pass) const { pass.set("view", view_); }

private:
    RenderSettings settings_;
    trace::TracedScene scene_;
    shared::View view_;
    surface::DeviceMaterials materials_;
    shade::DistantLights distant_lights_;
};

} // namespace luxel::render
