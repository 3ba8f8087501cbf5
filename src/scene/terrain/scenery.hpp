#pragma once

#include "scene/terrain/landscape.hpp"
#include "scene/terrain/part.hpp"

namespace luxel::scene::terrain {

/// Houses, a tower and street lamps.
void draw_town(const Part& part, const Landscape& land);
void draw_forest(const Part& part, const Landscape& land);

} // namespace luxel::scene::terrain
