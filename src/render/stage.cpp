#include "render/stage.hpp"

#include "render/view.hpp"
#include "scene/lone_grid.hpp"

namespace luxel::render {

Stage::Stage(gpu::Device& device, trace::TracedScene scene, const RenderSettings& settings)
    : settings_(settings), scene_(std::move(scene)),
      view_(make_view(settings, scene::lone_voxel_size(scene_.snapshot()), scene_.tree().corner)),
      materials_(device, scene_.snapshot().materials, settings.materials),
      distant_lights_(settings.environment) {
    scene_.move_eye(device, settings.camera.eye);
}

const gpu::Pipeline& Stage::pipeline(gpu::Device& device, std::string_view kernel,
                                     gpu::Constants constants) const {
    scene_.specialise(constants);
    materials_.specialise(constants);
    distant_lights_.specialise(constants);
    return device.pipeline(scene_.shader_name(kernel), constants);
}

void Stage::bind(gpu::Pass& pass) const {
    scene_.bind(pass);
    materials_.bind(pass);
    distant_lights_.bind(pass);
    bind_view(pass);
}

} // namespace luxel::render
