#include "scene/daylight.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace luxel {
namespace {

// Daylight is scaled down about 20,000 times, so that a .vox file's emitters show beside it.
constexpr float sun_above_the_air = 5.5F;
constexpr double default_sun_radius_degrees = 1.0;

/// The share of sunlight that passes the air, for a sun at this sine of elevation.
glm::vec3 transmittance(float height) {
    constexpr glm::vec3 optical_depth_overhead{0.06F, 0.135F, 0.26F};
    const float air_mass = 1.06F / (std::max(height, 0.0F) + 0.06F);
    return glm::exp(-optical_depth_overhead * air_mass);
}

} // namespace

Sun daylight_sun(const glm::dvec3& direction) {
    const auto height = static_cast<float>(glm::normalize(direction).y);
    const float risen = glm::smoothstep(-0.02F, 0.02F, height);
    return {.direction = direction,
            .irradiance = sun_above_the_air * risen * transmittance(height),
            .radius_degrees = default_sun_radius_degrees};
}

namespace scene {

SkyGradient sky_gradient(const Environment& environment) {
    const glm::vec3 color = environment.sky.color;
    if (environment.sky.model == SkyModel::image) {
        return {};
    }
    if (environment.sky.model == SkyModel::uniform) {
        return {.zenith = color, .horizon = color};
    }
    const glm::vec3 sun = environment.sun ? glm::vec3(glm::normalize(environment.sun->direction))
                                          : glm::vec3(0.0F, 1.0F, 0.0F);
    const float day = glm::smoothstep(0.0F, 0.45F, sun.y);
    const float twilight = glm::mix(0.01F, 1.0F, glm::smoothstep(-0.25F, 0.05F, sun.y));
    const auto by_height = [&](const glm::vec3& at_sunset, const glm::vec3& at_noon) {
        return glm::mix(at_sunset, at_noon, day) * twilight * color;
    };
    return {.zenith = by_height({0.05F, 0.09F, 0.22F}, {0.16F, 0.30F, 0.62F}),
            .horizon = by_height({0.30F, 0.22F, 0.24F}, {0.66F, 0.74F, 0.84F}),
            .glow = by_height({1.30F, 0.48F, 0.10F}, {1.00F, 0.85F, 0.62F}),
            .sun_direction = sun};
}

Environment default_daylight() {
    return {.sun = daylight_sun({-0.55, 0.62, 0.56}), .sky = {}, .ground = std::nullopt};
}

} // namespace scene
} // namespace luxel
