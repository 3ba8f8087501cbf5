#pragma once

#include "luxel/renderer.hpp"
#include "luxel/timeline.hpp"
#include "render_options.hpp"

#include <cstdint>

namespace luxel::cli {

/// The tracks of a timeline that no option for the camera or the sun replaces.
struct FollowedTracks {
    explicit FollowedTracks(const RenderOptions& options);

    void apply(const Timeline& timeline, double time, RenderSettings& settings) const;

    bool camera;
    bool sun;
};

/// Steps a scene and its settings through the scene's timeline.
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
    FollowedTracks tracks_;
    double time_ = Timeline::before_start;
};

} // namespace luxel::cli
