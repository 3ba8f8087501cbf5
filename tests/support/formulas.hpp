#pragma once

#include "support/worlds.hpp"

#include <glm/geometric.hpp>

#include <functional>
#include <numbers>

/// What the known answers have in common.
namespace luxel::testing::formulas {

inline constexpr std::uint32_t side = 8;
inline constexpr glm::vec3 black{0.0F};
inline constexpr glm::vec3 sky_radiance{0.5F, 1.0F, 2.0F};
inline constexpr glm::vec3 sun_irradiance{5.0F, 4.0F, 3.0F};

[[nodiscard]] inline Image
picture(const std::function<glm::dvec3(double, double)>& radiance_of_pixel) {
    Image image(side, side, 3);
    for (std::uint32_t y = 0; y < side; ++y) {
        for (std::uint32_t x = 0; x < side; ++x) {
            for (int channel = 0; channel < 3; ++channel) {
                image.at(x, y, channel) = static_cast<float>(radiance_of_pixel(x, y)[channel]);
            }
        }
    }
    return image;
}

[[nodiscard]] inline Image flat(const glm::dvec3& radiance) {
    return picture([&](double, double) { return radiance; });
}

/// The radiance of a level Lambertian plane.
[[nodiscard]] inline glm::dvec3 sunlit(const glm::vec3& albedo, const Sun& sun) {
    return glm::dvec3(albedo * sun.irradiance) * glm::normalize(sun.direction).y / std::numbers::pi;
}

/// With no sun and a black sky.
[[nodiscard]] inline Shot in_the_dark(const SharedSnapshot& world, const Camera& camera) {
    return {world,
            {.width = side,
             .height = side,
             .camera = camera,
             .environment = {.sky = uniform_sky(black)}}};
}

/// Straight down on the origin, with +X to the right.
[[nodiscard]] inline Camera from_above(double height, double width = 0.08) {
    return orthographic({0.0, height, 0.0}, {0.0, height - 1.0, 0.0}, width);
}

} // namespace luxel::testing::formulas
