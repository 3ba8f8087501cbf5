#pragma once

#include "luxel/environment.hpp"
#include "oracle/random.hpp"
#include "scene/daylight.hpp"
#include "scene/punctual_light.hpp"

namespace luxel::oracle {

/// Light that would reach a point from one direction, were nothing in its way.
struct Beam {
    /// Towards the light.
    glm::dvec3 direction{0.0};
    double distance = infinity;
    /// On a plane that faces it.
    glm::dvec3 irradiance{0.0};
};

[[nodiscard]] Beam beam_from(const scene::PunctualLight& light, const glm::dvec3& point);

class SunDisc {
public:
    explicit SunDisc(const Sun& sun);

    [[nodiscard]] glm::dvec3 radiance(const glm::dvec3& direction) const;
    /// From anywhere on the disc, and standing for all of it.
    [[nodiscard]] Beam sample(Random& random) const;

private:
    glm::dvec3 centre_;
    glm::dvec3 irradiance_;
    double rim_cosine_;
};

class SkyDome {
public:
    explicit SkyDome(const Environment& environment);

    [[nodiscard]] glm::dvec3 radiance(const glm::dvec3& direction) const;

private:
    Sky sky_;
    scene::SkyGradient gradient_;
};

} // namespace luxel::oracle
