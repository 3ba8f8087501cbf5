#include "render/stage.hpp"

namespace luxel::render {

Stage::Stage(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
             const TracerSettings& tracer, const RenderSettings& settings, const Stage* earlier)
    : settings_(settings), scene_(earlier != nullptr && earlier->scene_->suits(*snapshot, settings)
                                      ? earlier->scene_
                                      : std::make_shared<const DeviceScene>(
                                            device, std::move(snapshot), tracer, settings)),
      view_(device, *scene_, settings), distant_lights_(settings.environment),
      sky_image_(earlier != nullptr ? earlier->sky_image_ : shade::SkyImage(device, {})) {
    sky_image_.update(device, settings.environment.sky);
}

const gpu::Pipeline& Stage::pipeline(gpu::Device& device, std::string_view kernel,
                                     gpu::Constants constants) const {
    scene_->specialise(constants);
    view_.specialise(constants);
    distant_lights_.specialise(constants);
    sky_image_.specialise(constants);
    return device.pipeline(scene_->shader_name(kernel), constants);
}

void Stage::bind(gpu::Pass& pass) const {
    scene_->bind(pass);
    view_.bind(pass);
    distant_lights_.bind(pass);
    sky_image_.bind(pass);
}

} // namespace luxel::render
