#include "oracle/lights.hpp"

#include "oracle/texture.hpp"

#include <glm/trigonometric.hpp>

namespace luxel::oracle {

using std::numbers::pi;

Beam beam_from(const scene::PunctualLight& light, const glm::dvec3& point) {
    using Kind = scene::PunctualLight::Kind;
    if (light.kind == Kind::directional) {
        return {-light.direction, infinity, light.intensity};
    }
    const double distance = glm::distance(light.position, point);
    const glm::dvec3 direction = (light.position - point) / distance;
    double ramp = 1.0;
    if (light.kind == Kind::spot) {
        const double rim = std::cos(light.outer_angle);
        const double width = std::max(std::cos(light.inner_angle) - rim, 0.001);
        ramp = std::clamp((glm::dot(-direction, light.direction) - rim) / width, 0.0, 1.0);
    }
    const double fade =
        light.range > 0.0 ? std::max(0.0, 1.0 - std::pow(distance / light.range, 4.0)) : 1.0;
    return {direction, distance,
            glm::dvec3(light.intensity) * fade * std::pow(ramp / distance, 2.0)};
}

SunDisc::SunDisc(const Sun& sun)
    : centre_(glm::normalize(sun.direction)), irradiance_(sun.irradiance),
      rim_cosine_(std::cos(glm::radians(sun.radius_degrees))) {}

glm::dvec3 SunDisc::radiance(const glm::dvec3& direction) const {
    const bool on_disc = rim_cosine_ < 1.0 && glm::dot(direction, centre_) > rim_cosine_;
    return on_disc ? irradiance_ / (pi * (1.0 - (rim_cosine_ * rim_cosine_))) : glm::dvec3(0.0);
}

Beam SunDisc::sample(Random& random) const {
    // E / (π sin² r) times 2π (1 - cos r), in a form that also holds at radius 0.
    return {direction_around(centre_, std::lerp(1.0, rim_cosine_, uniform(random)), random),
            infinity, irradiance_ * 2.0 / (1.0 + rim_cosine_)};
}

SkyDome::SkyDome(const Environment& environment)
    : sky_(environment.sky), gradient_(scene::sky_gradient(environment)) {}

glm::dvec3 SkyDome::radiance(const glm::dvec3& direction) const {
    if (sky_.model == SkyModel::image) {
        const double azimuth =
            std::atan2(direction.x, -direction.z) + glm::radians(sky_.rotation_degrees);
        const double from_zenith = std::acos(std::clamp(direction.y, -1.0, 1.0));
        return glm::dvec3(sky_.color) *
               look_up(*sky_.image, {0.5 + (azimuth / (2.0 * pi)), from_zenith / pi});
    }
    const double low = std::pow(1.0 - std::abs(direction.y), 4.0);
    const double sunward = std::max(0.0, glm::dot(direction, glm::dvec3(gradient_.sun_direction)));
    return (glm::dvec3(gradient_.zenith) * (1.0 - low)) + (glm::dvec3(gradient_.horizon) * low) +
           (glm::dvec3(gradient_.glow) * std::pow(sunward, 8.0) * (0.25 + (0.75 * low)));
}

} // namespace luxel::oracle
