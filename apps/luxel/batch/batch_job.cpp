#include "batch/batch_job.hpp"

#include "console.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "names.hpp"
#include "shared_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <system_error>
#include <tuple>

namespace luxel::cli {
namespace {

using Text = std::string_view;

void add_view_options(OptionList& list, Views& views) {
    const Section section(list, "Views (each camera, at each angle, in each frame)");
    section.add("--cameras", "all|N,NAME,...", "Those that the scene stores", [&](Text text) {
        const std::vector<Text> names = split(text, ',');
        views.has_all_cameras = text == "all";
        views.cameras.assign(names.begin(), views.has_all_cameras ? names.begin() : names.end());
    });
    const auto add_turns = [&](const char* name, const char* help, bool turns_light) {
        section.add(name, "N", help, [&views, turns_light](Text text) {
            views.angles = parse_count(text, 1, most_pictures_of_a_job);
            views.turns_light = turns_light;
        });
    };
    add_turns("--turntable", "Angles in one turn of the scene under its sun and sky", true);
    add_turns("--orbit", "The same, but only the camera goes round", false);
    section.add(
        "--frames", "all|N", "Of the timeline, else of the files' animation", [&](Text text) {
            views.has_all_frames = text == "all";
            views.frames = views.has_all_frames ? 1 : parse_count(text, 1, most_pictures_of_a_job);
        });
    section.add("--fps", "RATE", "Default: the timeline's, else 30",
                [&](Text text) { views.frame_rate = parse_between(text, 0.0); });
}

/// A word in braces at the start of `text`, with them; else empty. `{1}` is only part of a name.
Text leading_field(Text text) {
    constexpr Text letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const std::size_t end = text.find_first_not_of(letters, 1);
    const bool is_field = text.starts_with('{') && end > 1 && end < text.size() &&
                          (text[end] == '}' || text[end] == ':');
    return is_field ? text.substr(0, end + 1) : Text();
}

bool has_field(Text text) {
    while (!text.empty() && leading_field(text).empty()) {
        text.remove_prefix(1);
    }
    return !text.empty();
}

/// A name from a scene must neither leave the folder nor steer the terminal that lists it.
std::string as_file_name(const std::string& name) {
    std::string plain = printable(name);
    const bool is_all_dots = plain.find_first_not_of('.') == std::string::npos;
    std::ranges::replace_if(
        plain, [&](char letter) { return is_all_dots || letter == '/' || letter == '\\'; }, '_');
    return plain;
}

std::string pattern_of(const BatchJob& job) {
    if (!is_folder(job.output)) {
        return job.output;
    }
    const Views& views = job.views;
    return fmt::format("{}{{name}}{}{}{}.png", as_literal((job.output / "").string()),
                       views.has_cameras() ? "_{camera}" : "", views.angles ? "_{angle}" : "",
                       views.frames ? "_{frame}" : "");
}

} // namespace

Place place_at(const Views& views, std::uint64_t index) {
    const std::uint32_t frames = views.frames.value_or(1);
    const std::uint32_t angles = views.angles.value_or(1);
    return {.camera = views.cameras.empty() ? "" : views.cameras.at(index / frames / angles),
            .angle = static_cast<std::uint32_t>(index / frames % angles),
            .frame = static_cast<std::uint32_t>(index % frames)};
}

std::uint64_t picture_count(const Views& views) {
    const double count = static_cast<double>(std::max<std::size_t>(views.cameras.size(), 1)) *
                         views.angles.value_or(1) * views.frames.value_or(1);
    if (count > most_pictures_of_a_job) {
        throw InputError(fmt::format("the views make {} pictures of one scene; the limit is {}",
                                     count, most_pictures_of_a_job));
    }
    return static_cast<std::uint64_t>(count);
}

void add_job_options(OptionList& list, BatchJob& job) {
    const Section output(list, "Output");
    output.choices("--aov", aov_names, "EXR layers, else OUT.NAME.pfm", job.options.aovs);
    output.flag("--masks", "Adds the instance and material AOVs, as --jobs does", job.has_masks);
    add_display_options(list, job.options.choices);
    add_view_options(list, job.views);
    add_still_options(list, job.options);
}

void check_consistency(const BatchJob& job) {
    check_consistency(job.options);
    const Views& views = job.views;
    if (job.output.empty()) {
        throw InputError("there is no output; give -o FOLDER or -o PATTERN");
    }
    if (views.has_cameras() &&
        (job.options.camera.stored || job.options.camera.kind == ViewKind::isometric)) {
        throw InputError("--cameras leaves no room for --camera or --projection isometric");
    }
    if (views.frame_rate && !views.frames) {
        throw InputError("--fps needs --frames");
    }
    const std::filesystem::path first = output_path(job, {});
    try {
        std::ignore = image_format(first);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}; that of a folder may end in a slash", error.what()));
    }
    const auto require = [&](bool varies, const Place& other, Text field) {
        if (varies && output_path(job, other) == first) {
            throw InputError(fmt::format("{}: the pictures need names of their own; add {}",
                                         job.output.string(), field));
        }
    };
    require(views.has_cameras(), {.camera = "1"}, "{camera}");
    require(views.angles.has_value(), {.angle = 1}, "{angle}");
    require(views.frames.has_value(), {.frame = 1}, "{frame}");
}

bool is_folder(const std::filesystem::path& output) {
    std::error_code missing;
    return !output.empty() && ((!output.has_extension() && !has_field(output.native())) ||
                               std::filesystem::is_directory(output, missing));
}

std::string as_literal(Text text) {
    std::string literal;
    for (const char letter : text) {
        literal.append(letter == '{' || letter == '}' ? 2 : 1, letter);
    }
    return literal;
}

std::filesystem::path output_path(const BatchJob& job, const Place& place) {
    const std::map<Text, std::string> fields{
        {"{name}", job.name},
        {"{camera}", place.camera.empty() ? "0" : as_file_name(place.camera)},
        {"{angle}", fmt::format("{:04}", place.angle)},
        {"{frame}", fmt::format("{:04}", place.frame)}};
    const std::string pattern = pattern_of(job);
    std::string path;
    for (Text rest = pattern; !rest.empty();) {
        const Text field = leading_field(rest);
        if (field.empty()) {
            path += rest.front();
            rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
        } else if (fields.contains(field)) {
            path += fields.at(field);
            rest.remove_prefix(field.size());
        } else {
            throw InputError(job.output.string() + ": a pattern may hold {name}, {camera}, {angle} "
                                                   "and {frame}, and {{ and }} for braces");
        }
    }
    return path;
}

} // namespace luxel::cli
