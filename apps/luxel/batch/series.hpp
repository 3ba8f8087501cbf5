#pragma once

#include "batch/animation.hpp"
#include "batch/batch_job.hpp"
#include "batch/shot.hpp"
#include "batch/source.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace luxel::cli {

/// A job's pictures. Those of one camera are a sequence, which shares its framing, ground, exposure
/// and seed, so that it does not flicker. A picture depends on the job alone, never on which others
/// this process renders.
class Series {
public:
    /// `source` is the scene as `job` loads it.
    Series(BatchJob job, const Source& source);

    [[nodiscard]] std::uint64_t size() const { return picture_count(job_.views); }
    [[nodiscard]] std::filesystem::path output(std::uint64_t index) const;
    /// Those that one more frame, or one more angle, would add first.
    [[nodiscard]] std::vector<std::filesystem::path> outputs_past_the_end() const;
    /// The files that the scene was read from.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
    [[nodiscard]] std::uint64_t scene_bytes() const { return scene_bytes_; }
    /// From any thread. It may load the scene again.
    [[nodiscard]] Shot shot(std::uint64_t index) const;

private:
    struct Sequence {
        RenderSettings settings;
        std::shared_ptr<const Metering> metering;
    };
    /// What is known of the animation from a few of its frames.
    struct Survey {
        Bounds bounds;
        double lowest_ground = 0.0;
        std::vector<std::pair<Place, Source>> metered;
    };

    [[nodiscard]] bool is_sequence() const;
    [[nodiscard]] RenderOptions options_for(const std::string& camera) const;
    [[nodiscard]] Survey survey() const;
    [[nodiscard]] Sequence plan(const std::string& camera, const Scene& scene,
                                const Survey& survey) const;
    [[nodiscard]] double degrees_at(const Place& place) const;
    [[nodiscard]] Setup setup_at(const Place& place, const Source& source,
                                 const RenderSettings& planned) const;

    BatchJob job_;
    Animation animation_;
    RenderChoices choices_;
    std::vector<std::filesystem::path> files_;
    std::uint64_t scene_bytes_;
    /// By camera.
    std::map<std::string, Sequence> sequences_;
};

} // namespace luxel::cli
