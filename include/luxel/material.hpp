#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <string>

namespace luxel {

/// The material of an empty cell. A scene's materials are numbered from 1.
inline constexpr std::uint32_t no_material = 0;

/// How a surface looks. Colours are linear Rec. 709; factors span 0 to 1 and mean what they do in
/// glTF. The default is matte grey, and clear glass is
/// `{.base_color = {1, 1, 1}, .roughness = 0, .specular = 1, .transmission = 1}`.
struct Material {
    /// As its file names it; a .vox palette entry is named by its index. Names may repeat.
    std::string name;
    glm::vec3 base_color{0.8F};
    /// Radiance in cd/m².
    glm::vec3 emission{0.0F};
    float metallic = 0.0F;
    float roughness = 1.0F;
    /// Strength of the dielectric reflection.
    float specular = 0.0F;
    /// From 1 to 100.
    float ior = 1.5F;
    float transmission = 0.0F;
    /// Coefficients of a transmitting material's interior, per metre.
    glm::vec3 absorption{0.0F};
    glm::vec3 scattering{0.0F};
    /// Henyey-Greenstein g of the interior, from -0.99 to 0.99.
    float anisotropy = 0.0F;
    /// For meshes: a transmitting surface with no interior, such as a window of one quad.
    bool thin = false;
    /// For meshes: otherwise camera rays pass through the back, and the back emits nothing.
    bool double_sided = false;

    bool operator==(const Material&) const = default;
};

} // namespace luxel
