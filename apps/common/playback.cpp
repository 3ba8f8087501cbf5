#include "playback.hpp"

#include <utility>

namespace luxel::cli {

FollowedTracks::FollowedTracks(const RenderOptions& options)
    : camera(options.camera == CameraOptions()),
      sun(!options.environment.no_sun && !options.environment.sun_direction &&
          !options.environment.sun_irradiance && !options.environment.sun_radius_degrees) {}

void FollowedTracks::apply(const Timeline& timeline, double time, RenderSettings& settings) const {
    if (const auto moved = timeline.camera_at(time); moved && camera) {
        settings.camera = *moved;
    }
    if (const auto moved = timeline.sun_at(time); moved && sun) {
        settings.environment.sun = moved;
    }
}

Playback::Playback(Scene scene, RenderSettings settings, const RenderOptions& options)
    : scene_(std::move(scene)), settings_(std::move(settings)), tracks_(options) {
    advance_to(0);
}

Update Playback::advance_to(std::uint32_t frame) {
    const Timeline& timeline = scene_.timeline();
    const double time = frame / timeline.frame_rate();
    const double before = std::exchange(time_, time);
    tracks_.apply(timeline, time, settings_);
    const bool is_cut = tracks_.camera && timeline.cuts_between(before, time);
    if (const Edit edit = timeline.edits_between(before, time); !edit.empty()) {
        scene_ = scene_.edited(edit);
    }
    return {scene_, settings_.camera, settings_.environment, is_cut};
}

} // namespace luxel::cli
