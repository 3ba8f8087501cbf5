#include "scene/street/paints.hpp"

#include "core/color.hpp"

namespace luxel::scene::street {

Paint Paints::add(const Material& material) {
    materials.push_back(material);
    return {.first = static_cast<MaterialId>(materials.size() - 1)};
}

Paint Paints::matte(std::uint32_t color) {
    return add({.base_color = linear_from_hex(color)});
}

Paint Paints::mottled(std::uint32_t color, float spread, const glm::ivec3& grain) {
    constexpr std::array steps{-1.0F, -0.4F, 0.0F, 0.5F};
    const auto first = static_cast<MaterialId>(materials.size());
    for (const float step : steps) {
        add({.base_color = linear_from_hex(color) * (1.0F + (step * spread))});
    }
    return {.first = first, .shades = steps.size(), .grain = grain};
}

Paint Paints::metal(std::uint32_t color, float roughness) {
    return add({.base_color = linear_from_hex(color), .metallic = 1.0F, .roughness = roughness});
}

Paint Paints::clear(std::uint32_t color, float ior) {
    return add({.base_color = linear_from_hex(color),
                .roughness = 0.0F,
                .specular = 1.0F,
                .ior = ior,
                .transmission = 1.0F});
}

Paint Paints::glowing(std::uint32_t color, float radiance) {
    return add({.base_color = linear_from_hex(color) * 0.5F,
                .emission = linear_from_hex(color) * radiance});
}

const Paints& paints() {
    static const Paints all;
    return all;
}

} // namespace luxel::scene::street
