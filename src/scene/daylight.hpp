#pragma once

#include "luxel/environment.hpp"

namespace luxel::scene {

/// Either sky model as coefficients. Towards a unit direction d, with h = (1 - |d.y|)^4 and
/// s = max(0, d · sun_direction), the radiance is
///
///     zenith + (horizon - zenith) h + glow s^8 (0.25 + 0.75 h).
struct SkyGradient {
    glm::vec3 zenith{0.0F};
    glm::vec3 horizon{0.0F};
    glm::vec3 glow{0.0F};
    glm::vec3 sun_direction{0.0F, 1.0F, 0.0F};
};

[[nodiscard]] SkyGradient sky_gradient(const Environment& environment);

/// An afternoon sun and the analytic sky, with no ground.
[[nodiscard]] Environment default_daylight();

} // namespace luxel::scene
