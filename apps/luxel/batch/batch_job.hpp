#pragma once

#include "option_list.hpp"
#include "render_options.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace luxel::cli {

inline constexpr std::uint32_t most_pictures_of_a_job = 1'000'000;

/// Which pictures of a scene are wanted: each camera, at each angle, in each frame.
struct Views {
    /// Indices or names.
    std::vector<std::string> cameras;
    bool has_all_cameras = false;
    std::optional<std::uint32_t> angles;
    /// The sun and the sky go round with the camera, so that it is the scene that seems to turn.
    bool turns_light = true;
    /// With `has_all_frames`, the scene decides the count.
    std::optional<std::uint32_t> frames;
    bool has_all_frames = false;
    std::optional<double> frame_rate;

    [[nodiscard]] bool has_cameras() const { return has_all_cameras || !cameras.empty(); }
};

/// One of those pictures.
struct Place {
    /// Empty for the job's own.
    std::string camera;
    std::uint32_t angle = 0;
    std::uint32_t frame = 0;
};

/// Counts through views whose cameras and frames are known: frames fastest, then angles.
[[nodiscard]] Place place_at(const Views& views, std::uint64_t index);
/// Throws an InputError past `most_pictures_of_a_job`.
[[nodiscard]] std::uint64_t picture_count(const Views& views);

/// A scene, and the pictures to take of it.
struct BatchJob {
    RenderOptions options;
    Views views;
    bool has_masks = false;
    /// A folder, or a pattern such as out/{name}_{frame}.png.
    std::filesystem::path output;
    /// That of --jobs, if it is a line of one.
    std::filesystem::path file;
    /// For {name}.
    std::string name;
    /// A scene file's `lights`, as JSON; else empty.
    std::string lights;
    /// Equal among jobs that load the same scene.
    std::string scene_key;
};

/// The options that the command line gives to every job, and a line of JSON to one.
void add_job_options(OptionList& list, BatchJob& job);

/// Throws an InputError for options that contradict each other in any scene.
void check_consistency(const BatchJob& job);

[[nodiscard]] bool is_folder(const std::filesystem::path& output);
/// The pattern that gives this text.
[[nodiscard]] std::string as_literal(std::string_view text);
/// Throws an InputError for a bad pattern.
[[nodiscard]] std::filesystem::path output_path(const BatchJob& job, const Place& place);

} // namespace luxel::cli
