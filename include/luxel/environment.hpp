#pragma once

#include "luxel/image.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace luxel {

/// A distant disc of uniform radiance.
struct Sun {
    /// Towards the sun; any length but zero.
    glm::dvec3 direction{0.0, 1.0, 0.0};
    /// In lux, on a plane that faces the sun, whatever the radius.
    glm::vec3 irradiance{1.0F};
    /// Angular radius, below 90. At 0 shadows are hard and no ray sees the disc.
    double radius_degrees = 0.0;

    bool operator==(const Sun&) const = default;
};

/// The default sun for a direction: redder and dimmer towards the horizon.
[[nodiscard]] Sun daylight_sun(const glm::dvec3& direction);

enum class SkyModel : std::uint8_t {
    uniform,
    /// A clear sky that follows the sun's direction, or a sun overhead when there is none.
    analytic,
    image,
};

struct Sky {
    SkyModel model = SkyModel::analytic;
    /// A uniform sky's radiance in cd/m², and a factor on any other. Zero is no sky.
    glm::vec3 color{1.0F};
    /// For SkyModel::image: equirectangular, three channels, finite and not negative. Its centre
    /// lies towards -Z, with +X a quarter of its width to the right, and its top row is up.
    std::shared_ptr<const Image> image;
    /// Turns the image about +Y, counter-clockwise seen from above.
    double rotation_degrees = 0.0;

    bool operator==(const Sky&) const = default;
};

/// An endless Lambertian plane that faces up. An eye below it renders as if it were not there.
struct Ground {
    double height = 0.0;
    glm::vec3 albedo{0.3F};

    bool operator==(const Ground&) const = default;
};

/// Everything around the geometry.
struct Environment {
    std::optional<Sun> sun;
    Sky sky;
    std::optional<Ground> ground;

    bool operator==(const Environment&) const = default;
};

} // namespace luxel
