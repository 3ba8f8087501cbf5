#include "luxel/timeline.hpp"

#include "core/require.hpp"
#include "luxel/error.hpp"
#include "luxel/settings.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>

namespace luxel {
namespace {

constexpr double highest_frame_rate = 1000.0;

/// A list of keys that is not empty. If it loops, any whole number is the index of a key.
template <typename Key> class Track {
public:
    Track(const std::vector<Key>& keys, double loop) : keys_(keys), loop_(loop) {}

    [[nodiscard]] const Key& key(std::ptrdiff_t index) const {
        const std::ptrdiff_t count = std::ssize(keys_);
        return keys_[loop_ > 0.0 ? ((index % count) + count) % count
                                 : std::clamp<std::ptrdiff_t>(index, 0, count - 1)];
    }

    [[nodiscard]] double time(std::ptrdiff_t index) const {
        const double laps = std::floor(static_cast<double>(index) / static_cast<double>(size()));
        return key(index).time + (laps * loop_);
    }

    /// The last key that is not after `moment`, and how much of the way to the next has passed.
    [[nodiscard]] std::pair<std::ptrdiff_t, double> locate(double moment) const {
        if (!std::isfinite(moment)) {
            throw InputError("a time must be finite");
        }
        const double within = loop_ > 0.0 ? moment - (loop_ * laps_at(moment)) : moment;
        const std::ptrdiff_t index =
            std::ranges::upper_bound(keys_, within, {}, &Key::time) - keys_.begin() - 1;
        const double length = time(index + 1) - time(index);
        return {index, length > 0.0 ? (within - time(index)) / length : 0.0};
    }

    /// How often `key` has come from time 0 up to `moment`.
    [[nodiscard]] double visits(const Key& key, double moment) const {
        if (loop_ == 0.0) {
            return key.time <= moment ? 1.0 : 0.0;
        }
        const double laps = laps_at(moment);
        return laps + (key.time <= moment - (loop_ * laps) ? 1.0 : 0.0);
    }

private:
    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    [[nodiscard]] double laps_at(double moment) const { return std::floor(moment / loop_); }

    std::span<const Key> keys_;
    double loop_;
};

/// A Catmull-Rom spline for uneven times, which no cut bends.
glm::dvec3 on_path(const Track<CameraKey>& track, std::ptrdiff_t index, double share,
                   glm::dvec3 Camera::* point) {
    const auto at = [&](std::ptrdiff_t key) { return track.key(key).camera.*point; };
    const auto velocity = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
        return (at(to) - at(from)) / (track.time(to) - track.time(from));
    };
    const double length = track.time(index + 1) - track.time(index);
    const glm::dvec3 chord = at(index + 1) - at(index);
    const glm::dvec3 leaving =
        length * velocity(track.key(index).is_cut ? index : index - 1, index + 1);
    const glm::dvec3 arriving =
        length * velocity(index, track.key(index + 2).is_cut ? index + 1 : index + 2);
    const double rest = 1.0 - share;
    return at(index) + (share * chord) +
           (share * rest * ((rest * (leaving - chord)) - (share * (arriving - chord))));
}

/// Turns at an even pace. Between opposite directions it takes any way round.
glm::dvec3 turned(const glm::dvec3& from, const glm::dvec3& to, double share) {
    const glm::dquat whole_turn(glm::normalize(from), glm::normalize(to));
    return glm::slerp(glm::dquat(1.0, 0.0, 0.0, 0.0), whole_turn, share) * from;
}

glm::dmat4x3 transform_at(const Motion& motion, double loop, double time) {
    const Track track(motion.keys, loop);
    const auto [index, share] = track.locate(time);
    const PoseKey& from = track.key(index);
    const PoseKey& to = track.key(index + 1);
    const glm::dquat start = glm::normalize(from.rotation);
    const glm::dquat rotation = from.rotation == to.rotation
                                    ? start
                                    : glm::slerp(start, glm::normalize(to.rotation), share);
    // Not glm::mix, which wavers between equal values.
    const auto between = [&, part = share](glm::dvec3 PoseKey::* value) {
        return from.*value + (part * (to.*value - from.*value));
    };
    const glm::dmat4 pose = glm::scale(
        glm::translate(glm::dmat4(1.0), between(&PoseKey::translation)) * glm::mat4_cast(rotation),
        between(&PoseKey::scale));
    return glm::dmat4x3(pose * glm::dmat4(motion.posed_from_instance));
}

/// `check` gets each key and the one before it, or the first key twice.
template <typename Key, typename Check>
void check_keys(const std::vector<Key>& keys, std::string_view track, const Check& check) {
    for (std::size_t index = 0; index < keys.size(); ++index) {
        try {
            require(keys[index].time >= 0.0 && std::isfinite(keys[index].time),
                    "its time must be finite and not negative");
            check(keys[index], keys[std::max<std::size_t>(index, 1) - 1]);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}[{}]: {}", track, index, error.what()));
        }
    }
}

void check_tracks(const Timeline::Tracks& tracks) {
    require(tracks.frame_rate > 0.0 && tracks.frame_rate <= highest_frame_rate,
            "the frame rate must be above 0 and at most 1000");
    require(tracks.loop >= 0.0 && std::isfinite(tracks.loop),
            "the loop must be finite and not negative");
    const auto check_time = [&](const auto& key, const auto& before) {
        require(&key == &before || key.time > before.time, "it must come after the key before it");
        require(tracks.loop == 0.0 || key.time < tracks.loop, "it must come before the loop's end");
    };
    check_keys(tracks.camera, "camera", [&](const CameraKey& key, const CameraKey& before) {
        check_time(key, before);
        validate(RenderSettings{.camera = key.camera});
        require(key.is_cut || key.camera.projection == before.camera.projection,
                "only a cut may change the projection");
    });
    check_keys(tracks.sun, "sun", [&](const SunKey& key, const SunKey& before) {
        check_time(key, before);
        validate(RenderSettings{.environment = {.sun = key.sun}});
    });
    check_keys(tracks.edits, "edits", [](const TimedEdit& edit, const TimedEdit& before) {
        require(edit.time >= before.time, "it must not come before the edit before it");
    });
    for (const Motion& motion : tracks.motions) {
        require(!motion.keys.empty(), "a motion needs a key");
        check_keys(motion.keys, "keys", [&](const PoseKey& key, const PoseKey& before) {
            check_time(key, before);
            require(glm::all(glm::greaterThan(key.scale * before.scale, glm::dvec3(0.0))),
                    "its scale must not be zero, nor pass through zero");
        });
    }
}

} // namespace

Timeline::Timeline(Tracks tracks) : tracks_(std::move(tracks)) {
    check_tracks(tracks_);
}

double Timeline::duration() const {
    const auto end_of = [](const auto& keys) { return keys.empty() ? 0.0 : keys.back().time; };
    double end = std::max(
        {tracks_.loop, end_of(tracks_.camera), end_of(tracks_.sun), end_of(tracks_.edits)});
    for (const Motion& motion : tracks_.motions) {
        end = std::max(end, end_of(motion.keys));
    }
    return end;
}

std::optional<Camera> Timeline::camera_at(double time) const {
    if (tracks_.camera.empty()) {
        return std::nullopt;
    }
    const Track track(tracks_.camera, tracks_.loop);
    const auto [index, share] = track.locate(time);
    Camera camera = track.key(index).camera;
    const CameraKey& next = track.key(index + 1);
    if (share > 0.0 && !next.is_cut) {
        camera.eye = on_path(track, index, share, &Camera::eye);
        camera.look_at = on_path(track, index, share, &Camera::look_at);
        camera.up = turned(camera.up, next.camera.up, share);
        for (const auto value : {&Camera::fov_degrees, &Camera::orthographic_height,
                                 &Camera::aperture_radius, &Camera::focus_distance}) {
            camera.*value = std::lerp(camera.*value, next.camera.*value, share);
        }
    }
    return camera;
}

std::optional<Sun> Timeline::sun_at(double time) const {
    if (tracks_.sun.empty()) {
        return std::nullopt;
    }
    const Track track(tracks_.sun, tracks_.loop);
    const auto [index, share] = track.locate(time);
    const Sun& from = track.key(index).sun;
    const Sun& to = track.key(index + 1).sun;
    return Sun{.direction = turned(from.direction, to.direction, share),
               .irradiance = from.irradiance +
                             (static_cast<float>(share) * (to.irradiance - from.irradiance)),
               .radius_degrees = std::lerp(from.radius_degrees, to.radius_degrees, share)};
}

bool Timeline::cuts_between(double from, double to) const {
    const Track track(tracks_.camera, tracks_.loop);
    return std::ranges::any_of(tracks_.camera, [&](const CameraKey& key) {
        return key.is_cut && track.visits(key, to) > (from < 0.0 ? 0.0 : track.visits(key, from));
    });
}

Edit Timeline::edits_between(double from, double to) const {
    Edit edit;
    for (auto timed = std::ranges::upper_bound(tracks_.edits, from, {}, &TimedEdit::time);
         timed != tracks_.edits.end() && timed->time <= to; ++timed) {
        edit.append(timed->edit);
    }
    for (const Motion& motion : tracks_.motions) {
        const glm::dmat4x3 transform = transform_at(motion, tracks_.loop, to);
        if (from < 0.0 || transform != transform_at(motion, tracks_.loop, from)) {
            edit.place(motion.instance, transform);
        }
    }
    return edit;
}

} // namespace luxel
