#pragma once

#include "luxel/renderer.hpp"
#include "luxel/timeline.hpp"
#include "render_options.hpp"

#include <cstdint>

namespace luxel::cli {

/// Steps a scene and its settings through the scene's timeline. Options for the camera or the sun
/// override that track.
class Playback {
public:
    /// Starts at frame 0.
    Playback(Scene scene, RenderSettings settings, const RenderOptions& options);

    /// Goes on to a later frame.
    Update advance_to(std::uint32_t frame);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const RenderSettings& settings() const { return settings_; }

private:
    Scene scene_;
    RenderSettings settings_;
    bool moves_camera_;
    bool moves_sun_;
    double time_ = Timeline::before_start;
};

} // namespace luxel::cli
