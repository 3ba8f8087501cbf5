#include "render/stage.hpp"

#include "gpu/launch.h"

namespace luxel::render {

Stage::Stage(gpu::Device& device, std::shared_ptr<const scene::Snapshot> snapshot,
             const TracerSettings& tracer, const RenderSettings& settings, const Stage* earlier)
    : settings_(settings),
      scene_(earlier != nullptr && earlier->scene_->follow(device, snapshot, settings)
                 ? earlier->scene_
                 : std::make_shared<DeviceScene>(device, std::move(snapshot), tracer, settings)),
      view_(device, *scene_, settings, earlier != nullptr ? &earlier->view_ : nullptr),
      distant_lights_(settings.environment),
      sky_image_(earlier != nullptr ? earlier->sky_image_ : shade::SkyImage(device, {})) {
    sky_image_.update(device, settings.environment.sky);
    specialise();
}

Stage Stage::seen_with(gpu::Device& device, const Camera& camera,
                       const Environment& environment) const {
    Stage other = *this;
    other.settings_.camera = camera;
    other.settings_.environment = environment;
    other.view_ = View(device, *scene_, other.settings_, &view_);
    other.distant_lights_ = shade::DistantLights(environment);
    other.sky_image_.update(device, environment.sky);
    other.specialise();
    return other;
}

void Stage::specialise() {
    const bool uses_sobol = settings_.sampler == Sampler::sobol;
    constants_ = {{"uses_sobol", uses_sobol},
                  {"shares_sequences", uses_sobol && settings_.mode == Mode::realtime},
                  {"splits_light", settings_.split_light},
                  {"clamps_fireflies", settings_.firefly_clamp.has_value()}};
    scene_->specialise(constants_);
    view_.specialise(constants_);
    distant_lights_.specialise(constants_);
    sky_image_.specialise(constants_);
    constants_["has_smooth_bounces"] = settings_.smooth_bounces > 0 && has_smooth_lobes();
    constants_["softens_caustics"] = settings_.mode == Mode::realtime && has_smooth_lobes();
    const bool has_hard_light = has("has_point_lights") || has("has_directional_lights") ||
                                (settings_.environment.sun && !has("sun_has_disc"));
    const bool needs_caustics = has_hard_light && settings_.glass_shadows == GlassShadows::exact;
    constants_["seeks_caustics"] = needs_caustics && scene_->casts_caustics();
    constants_["roughens_stray_texels"] =
        needs_caustics && !scene_->casts_caustics() && has("texture_slots_in_use");
}

bool Stage::has_smooth_lobes() const {
    return has("has_specular") || has("has_transmission") || has("has_clearcoat");
}

const gpu::Pipeline& Stage::pipeline(gpu::Device& device, std::string_view kernel,
                                     const gpu::Constants& more) const {
    return image_pipeline(device, scene_->shader_name(kernel), more);
}

const gpu::Pipeline& Stage::path_pipeline(gpu::Device& device, const std::string& kernel,
                                          const gpu::Constants& more) const {
    // The code for glass makes the kernel long enough to gain by running in step. But such large
    // groups leave the search for caustics too few registers.
    const bool runs_in_step = has("has_transmission") && !has("seeks_caustics") &&
                              scene_->tracer() == Tracer::compute && !device.suits_cpu() &&
                              device.largest_group() >= shared::threads_in_step;
    return pipeline(device, runs_in_step ? kernel + "_in_step" : kernel, more);
}

const gpu::Pipeline& Stage::image_pipeline(gpu::Device& device, const std::string& shader,
                                           gpu::Constants more) const {
    more.insert(constants_.begin(), constants_.end());
    return device.start_pipeline(shader, more);
}

void Stage::bind(gpu::Pass& pass) const {
    scene_->bind(pass);
    view_.bind(pass);
    distant_lights_.bind(pass);
    sky_image_.bind(pass);
}

} // namespace luxel::render
