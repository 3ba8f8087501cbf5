#include "playback.hpp"

#include <utility>

namespace luxel::cli {

Playback::Playback(Scene scene, RenderSettings settings, const RenderOptions& options)
    : scene_(std::move(scene)), settings_(std::move(settings)),
      moves_camera_(options.camera == CameraOptions()),
      moves_sun_(!options.environment.no_sun && !options.environment.sun_direction &&
                 !options.environment.sun_irradiance && !options.environment.sun_radius_degrees) {
    advance_to(0);
}

Update Playback::advance_to(std::uint32_t frame) {
    const Timeline& timeline = scene_.timeline();
    const double time = frame / timeline.frame_rate();
    const double before = std::exchange(time_, time);
    if (const auto camera = timeline.camera_at(time); camera && moves_camera_) {
        settings_.camera = *camera;
    }
    if (const auto sun = timeline.sun_at(time); sun && moves_sun_) {
        settings_.environment.sun = sun;
    }
    const bool is_cut = moves_camera_ && timeline.cuts_between(before, time);
    if (const Edit edit = timeline.edits_between(before, time); !edit.empty()) {
        scene_ = scene_.edited(edit);
    }
    return {scene_, settings_.camera, settings_.environment, is_cut};
}

} // namespace luxel::cli
