#pragma once

#include "scene/street/canvas.hpp"

namespace luxel::scene::street {

/// Hollows and furnishes the ground floor of a house three bays wide. The room has no lamp: its
/// light comes through one glazed window and an open door.
void draw_room(const Canvas& house);

} // namespace luxel::scene::street
