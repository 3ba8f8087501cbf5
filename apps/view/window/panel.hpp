#pragma once

#include "model/picture.hpp"
#include "model/presented_times.hpp"
#include "model/session.hpp"

// The sections of the side panel.
namespace luxel::view {

void draw_camera_section(Session& session);
void draw_light_section(Session& session);
/// `scale` is the picture's size over the window's.
void draw_render_section(Controls& controls, const DeviceInfo& device, float& scale);
void draw_statistics_section(const Status& status, const PresentedTimes& presented);

// These edit the document, and throw its InputErrors.
void draw_brush_section(Session& session);
void draw_material_section(Session& session);
void draw_instance_section(Session& session);

} // namespace luxel::view
