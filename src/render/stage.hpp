#pragma once

#include "render/device_scene.hpp"
#include "render/view.hpp"
#include "shade/distant_lights.hpp"
#include "shade/sky_image.hpp"

namespace luxel::render {

/// Threads run until the paths are gone; this only has to be enough of them to fill any device.
inline constexpr std::uint32_t most_path_threads = 1U << 19U;

/// All that a tracing pass reads: the scene, its environment and the view.
class Stage {
public:
    /// Shares what still serves with `earlier`, which may be null. For a snapshot of the same world
    /// that includes the scene, which is updated in place: unless that update is refused, `earlier`
    /// must not be bound again, even if this stage is given up. Make one anew from its snapshot.
    Stage(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
          const TracerSettings& tracer, const RenderSettings& settings, const Stage* earlier);

    [[nodiscard]] const DeviceScene& scene() const { return *scene_; }
    [[nodiscard]] const RenderSettings& settings() const { return settings_; }
    [[nodiscard]] const View& view() const { return view_; }

    /// The value of one of the shaders' specialisation constants, such as "has_emitters".
    [[nodiscard]] bool has(const std::string& constant) const {
        return constants_.at(constant) != 0;
    }
    /// Some material may act as a mirror or as smooth glass.
    [[nodiscard]] bool has_smooth_lobes() const;

    /// The same device scene, untouched, with another camera and environment.
    [[nodiscard]] Stage seen_with(gpu::Device& device, const Camera& camera,
                                  const Environment& environment) const;

    /// The tracing shader `kernel`, specialised to what is on this stage, and by `more`. It may
    /// still be compiling: see gpu::Device::start_pipeline.
    [[nodiscard]] const gpu::Pipeline& pipeline(gpu::Device& device, std::string_view kernel,
                                                const gpu::Constants& more = {}) const;
    /// The same for one that follows whole paths.
    [[nodiscard]] const gpu::Pipeline& path_pipeline(gpu::Device& device, const std::string& kernel,
                                                     const gpu::Constants& more) const;
    /// The same for a shader that works on images and reads only the view.
    [[nodiscard]] const gpu::Pipeline&
    image_pipeline(gpu::Device& device, const std::string& shader, gpu::Constants more = {}) const;
    void bind(gpu::Pass& pass) const;

private:
    void specialise();

    RenderSettings settings_;
    std::shared_ptr<DeviceScene> scene_;
    View view_;
    shade::DistantLights distant_lights_;
    shade::SkyImage sky_image_;
    gpu::Constants constants_;
};

} // namespace luxel::render
