#pragma once

#include "batch/batch_job.hpp"
#include "batch/source.hpp"
#include "luxel/file_facts.hpp"

#include <cstdint>

namespace luxel::cli {

/// A job's scene in each frame: by its timeline, else by the animation of its files. Any thread may
/// ask for any frame.
class Animation {
public:
    /// `source` is the scene as `job` loads it.
    Animation(BatchJob job, Source source);

    /// Until nothing moves any more, or a loop starts again.
    [[nodiscard]] std::uint32_t whole_length() const;
    /// On the timeline.
    [[nodiscard]] double time_of(std::uint32_t frame) const;
    /// May load the files again. The timeline's edits are made.
    [[nodiscard]] Source source_at(std::uint32_t frame) const;

private:
    [[nodiscard]] double frame_rate() const;
    [[nodiscard]] std::uint32_t first_keyframe() const;

    BatchJob job_;
    Source source_;
    bool has_timeline_;
    /// Of all the files, if they are posed.
    AnimationRange range_;
};

} // namespace luxel::cli
