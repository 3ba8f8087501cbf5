#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace luxel {

/// Of linear Rec. 709.
[[nodiscard]] inline float luminance(const glm::vec3& color) {
    return glm::dot(color, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

/// From sRGB channels that span 0 to 255.
[[nodiscard]] inline glm::vec3 linear_from_srgb8(const glm::vec3& color) {
    return glm::convertSRGBToLinear(color / 255.0F);
}

/// Of 0xRRGGBB.
[[nodiscard]] inline glm::uvec3 channels_of_hex(std::uint32_t color) {
    return {color >> 16U, (color >> 8U) & 0xFFU, color & 0xFFU};
}

[[nodiscard]] inline glm::vec3 linear_from_hex(std::uint32_t srgb) {
    return linear_from_srgb8(channels_of_hex(srgb));
}

} // namespace luxel
