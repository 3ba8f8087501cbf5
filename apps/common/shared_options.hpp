#pragma once

#include "option_list.hpp"
#include "render_options.hpp"

/// The options that several commands take, a heading at a time.
namespace luxel::cli {

/// The files, and how they are read.
void add_scene_options(OptionList& list, SceneOptions& scene);

/// Scene, camera, light, sampling and realtime.
void add_picture_options(OptionList& list, RenderOptions& options);

/// Exposure and tone map.
void add_display_options(OptionList& list, RenderChoices& choices);

/// The device, its budget, and how quads are made.
void add_device_options(OptionList& list, RenderOptions& options);

/// One tracer and one set of shaders.
void add_tracer_options(OptionList& list, RenderOptions& options);

} // namespace luxel::cli
