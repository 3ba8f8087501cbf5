#pragma once

namespace luxel {

// With these, no product of a light and a density overflows a float.
inline constexpr float brightest_light = 1e15F;
inline constexpr double smallest_sun_radius = 0.001;

} // namespace luxel
