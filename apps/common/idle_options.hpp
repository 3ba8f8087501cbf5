#pragma once

#include "render_options.hpp"

#include <filesystem>
#include <span>
#include <string_view>

/// Options that would do nothing. They get a warning and no more, since a script may give the
/// same ones to every run.
namespace luxel::cli {

/// Says that `option` has no effect `where`, if it is given.
void warn_of_idle(bool is_given, std::string_view option, std::string_view where);

/// `files` are all that the scene was read from.
void check_load_options(const SceneOptions& options, std::span<const std::filesystem::path> files);

void check_display_options(const RenderChoices& choices, const std::filesystem::path& picture);

/// For a run that has no realtime frame.
void warn_of_realtime_options(const RenderChoices& choices);

/// Those of the lens and of the tracer.
void check_picture_options(const RenderOptions& options, const RenderSettings& settings);

} // namespace luxel::cli
