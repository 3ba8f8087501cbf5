#include "shade/distant_lights.hpp"

#include "scene/daylight.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

namespace luxel::shade {
namespace {

shared::SunDisc sun_disc(const Sun& sun) {
    const double half_sine = std::sin(glm::radians(sun.radius_degrees) / 2.0);
    const double versine = 2.0 * half_sine * half_sine;
    // Irradiance is radiance times the projected solid angle, which is less by (1 + cos r) / 2.
    return {.direction = glm::normalize(sun.direction),
            .versine = static_cast<float>(versine),
            .weight = sun.irradiance * static_cast<float>(2.0 / (2.0 - versine)),
            .pdf = versine > 0.0 ? static_cast<float>(0.5 / (std::numbers::pi * versine)) : 0.0F};
}

} // namespace

DistantLights::DistantLights(const Environment& environment) {
    const scene::SkyGradient sky = scene::sky_gradient(environment);
    parameters_ = {.sun = sun_disc(environment.sun.value_or(Sun{.irradiance = glm::vec3(0.0F)})),
                   .sky = {sky.zenith, sky.horizon, sky.glow, sky.sun_direction}};
}

void DistantLights::specialise(gpu::Constants& constants) const {
    constants["sun_has_disc"] = parameters_.sun.pdf > 0.0F;
}

void DistantLights::bind(gpu::Pass& pass) const {
    pass.set("distant_lights", parameters_);
}

} // namespace luxel::shade
