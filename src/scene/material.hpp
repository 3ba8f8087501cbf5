#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

namespace luxel::scene {

using MaterialId = std::uint16_t;

/// What an empty cell holds.
inline constexpr MaterialId air = 0;

/// Colours are linear Rec. 709; factors span 0 to 1 and mean what they do in glTF.
struct Material {
    glm::vec3 base_color{0.8F};
    /// Radiance in cd/m².
    glm::vec3 emission{0.0F};
    float metallic = 0.0F;
    float roughness = 1.0F;
    /// Strength of the dielectric reflection. With no metal either, 0 is a Lambertian surface.
    float specular = 0.0F;
    float ior = 1.5F;
    float transmission = 0.0F;
    /// Coefficients of the interior, per metre.
    glm::vec3 absorption{0.0F};
    glm::vec3 scattering{0.0F};
    /// Henyey-Greenstein g of the interior.
    float anisotropy = 0.0F;

    bool operator==(const Material&) const = default;
};

} // namespace luxel::scene
