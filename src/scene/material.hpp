#pragma once

#include "scene/texture.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <map>
#include <string>

namespace luxel::scene {

using MaterialId = std::uint16_t;

/// What an empty cell holds.
inline constexpr MaterialId air = 0;

// The ranges of the values that are not factors.
inline constexpr float highest_ior = 100.0F;
inline constexpr float densest_interior = 1e9F;
inline constexpr float most_anisotropy = 0.99F;

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// Each multiplies the factor of its name, from the channels that glTF gives it. Only `base_color`,
/// `emission`, `specular_color` and `sheen_color` are sRGB.
enum class TextureSlot : std::uint8_t {
    base_color,
    metallic_roughness,
    normal,
    emission,
    specular,
    specular_color,
    transmission,
    clearcoat,
    clearcoat_roughness,
    clearcoat_normal,
    sheen_color,
    sheen_roughness,
};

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
    /// Above zero, rays may enter a voxel of this material.
    float transmission = 0.0F;
    /// Coefficients of the interior, per metre.
    glm::vec3 absorption{0.0F};
    glm::vec3 scattering{0.0F};
    /// Henyey-Greenstein g of the interior.
    float anisotropy = 0.0F;

    glm::vec3 specular_color{1.0F};
    float clearcoat = 0.0F;
    float clearcoat_roughness = 0.0F;
    glm::vec3 sheen_color{0.0F};
    float sheen_roughness = 0.0F;
    /// Shows the base colour as radiance, and scatters nothing.
    bool unlit = false;

    // The rest means nothing to voxels.

    /// A transmitting surface with no interior, such as a window of one quad.
    bool thin = false;
    /// Otherwise camera rays pass through the back, and the back emits nothing.
    bool double_sided = false;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha = 1.0F;
    float alpha_cutoff = 0.5F;
    float normal_scale = 1.0F;
    float clearcoat_normal_scale = 1.0F;
    std::map<TextureSlot, TextureUse> textures;

    /// As its file names it; a .vox palette entry is named by its index.
    std::string name;

    bool operator==(const Material&) const = default;
};

} // namespace luxel::scene
