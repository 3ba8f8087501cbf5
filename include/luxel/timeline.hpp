#pragma once

#include "luxel/camera.hpp"
#include "luxel/edit.hpp"
#include "luxel/environment.hpp"

#include <glm/ext/quaternion_double.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

namespace luxel {

struct CameraKey {
    double time = 0.0;
    Camera camera;
    /// The camera waits at the key before, and then jumps here.
    bool is_cut = false;
};

struct SunKey {
    double time = 0.0;
    Sun sun;
};

struct TimedEdit {
    double time = 0.0;
    Edit edit;
};

/// Scales, then rotates, then translates.
struct PoseKey {
    double time = 0.0;
    glm::dvec3 translation{0.0};
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
    glm::dvec3 scale{1.0};
};

/// An instance's transform is its pose times `posed_from_instance`.
struct Motion {
    std::uint32_t instance = 0;
    glm::dmat4x3 posed_from_instance{1.0};
    std::vector<PoseKey> keys;
};

/// What happens in a scene, by time in seconds. A track rests before its first key and after its
/// last, unless the timeline loops.
class Timeline {
public:
    /// Each list is in order of time, from 0 on. Only edits may share a time.
    struct Tracks {
        double frame_rate = 60.0;
        /// Above zero, the camera, the sun and the motions go on from their last keys to their
        /// first, and repeat after this many seconds. Edits happen once.
        double loop = 0.0;
        std::vector<CameraKey> camera;
        std::vector<SunKey> sun;
        std::vector<TimedEdit> edits;
        std::vector<Motion> motions;
    };

    /// The time from which to ask for the first frame's edits.
    static constexpr double before_start = -std::numeric_limits<double>::infinity();

    Timeline() = default;
    /// Throws an InputError that names the first key that makes no sense.
    explicit Timeline(Tracks tracks);

    [[nodiscard]] const Tracks& tracks() const { return tracks_; }
    [[nodiscard]] double frame_rate() const { return tracks_.frame_rate; }
    /// Until the last key or edit, and at least one loop.
    [[nodiscard]] double duration() const;

    /// On a smooth curve through the keys; none without keys.
    [[nodiscard]] std::optional<Camera> camera_at(double time) const;
    [[nodiscard]] std::optional<Sun> sun_at(double time) const;

    /// Whether the camera jumps after `from`, up to and including `to`.
    [[nodiscard]] bool cuts_between(double from, double to) const;
    /// The edits after `from`, up to and including `to`, and the poses at `to` of what has moved.
    [[nodiscard]] Edit edits_between(double from, double to) const;

private:
    Tracks tracks_;
};

} // namespace luxel
