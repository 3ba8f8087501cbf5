#include "batch/animation.hpp"

#include "luxel/stills.hpp"
#include "luxel/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace luxel::cli {

Animation::Animation(BatchJob job, Source source)
    : job_(std::move(job)), source_(std::move(source)),
      has_timeline_(source_.scene.timeline().duration() > 0.0) {
    if (!job_.views.frames || has_timeline_) {
        return;
    }
    for (const std::filesystem::path& file : source_.files) {
        const AnimationRange range = animation_range(file);
        if (range.last_keyframe > range_.last_keyframe) {
            range_.first_keyframe = range.first_keyframe;
            range_.last_keyframe = range.last_keyframe;
        }
        range_.seconds = std::max(range_.seconds, range.seconds);
    }
}

double Animation::frame_rate() const {
    constexpr double usual_rate = 30.0;
    return job_.views.frame_rate.value_or(
        job_.views.frames && !has_timeline_ ? usual_rate : source_.scene.timeline().frame_rate());
}

std::uint32_t Animation::first_keyframe() const {
    return job_.options.scene.load.frame.value_or(range_.first_keyframe);
}

std::uint32_t Animation::whole_length() const {
    // Times are rounded, and the last key must not get a frame more for that.
    const auto steps_in = [&](double seconds) {
        return std::ceil((seconds * frame_rate()) - 1e-3);
    };
    const Timeline& timeline = source_.scene.timeline();
    const bool ends_as_it_starts = has_timeline_ && timeline.tracks().loop == timeline.duration();
    const double steps =
        has_timeline_
            ? steps_in(timeline.duration())
            : std::max(static_cast<double>(range_.last_keyframe) - first_keyframe(),
                       steps_in(range_.seconds - job_.options.scene.load.time.value_or(0.0)));
    return static_cast<std::uint32_t>(
        std::clamp(steps + (ends_as_it_starts ? 0.0 : 1.0), 1.0, 1e9));
}

double Animation::time_of(std::uint32_t frame) const {
    // A single picture is that of the scene file's last frame, as in `render`.
    return (job_.views.frames ? frame : source_.scene.choices().frames.value_or(1) - 1) /
           frame_rate();
}

Source Animation::source_at(std::uint32_t frame) const {
    if (range_.last_keyframe > 0 || range_.seconds > 0.0) {
        BatchJob posed = job_;
        LoadOptions& load = posed.options.scene.load;
        load.adds_assets_poses = !load.frame && !load.time;
        load.frame = first_keyframe() + frame;
        load.time = load.time.value_or(0.0) + time_of(frame);
        return load_source(posed);
    }
    Source source = source_;
    const Edit edit = source.scene.timeline().edits_between(Timeline::before_start, time_of(frame));
    if (!edit.empty()) {
        source.scene = source.scene.edited(edit);
        source.fingerprint += fingerprint(source.scene, {});
    }
    return source;
}

} // namespace luxel::cli
