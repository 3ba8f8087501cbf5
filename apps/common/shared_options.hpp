#pragma once

#include "option_list.hpp"
#include "render_options.hpp"

/// The options that several commands take, a heading at a time.
namespace luxel::cli {

/// The files that are read as one scene.
void add_scene_files(OptionList& list, SceneOptions& scene);

/// How they are read.
void add_load_options(OptionList& list, SceneOptions& scene);

/// That, and camera, light and sampling.
void add_still_options(OptionList& list, RenderOptions& options);

/// All of those, and realtime.
void add_picture_options(OptionList& list, RenderOptions& options);

/// Exposure and tone map.
void add_display_options(OptionList& list, RenderChoices& choices);

/// Only --device.
void add_device_choice(OptionList& list, DeviceOptions& device);

/// That, its budget, and how quads are made.
void add_device_options(OptionList& list, RenderOptions& options);

/// One tracer and one set of shaders.
void add_tracer_options(OptionList& list, RenderOptions& options);

} // namespace luxel::cli
