#pragma once

#include "core/color.hpp"
#include "luxel/material.hpp"
#include "scene/material.hpp"
#include "scene/terrain/noise.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace luxel::scene::terrain {

/// Consecutive materials, from light to dark.
struct Paint {
    MaterialId first = air;
    int shades = 1;

    [[nodiscard]] MaterialId shade(int index) const {
        return static_cast<MaterialId>(first + glm::clamp(index, 0, shades - 1));
    }
    [[nodiscard]] MaterialId mottled(const glm::ivec3& place) const {
        return static_cast<MaterialId>(first + (((hash(place) >> 16U) * shades) >> 16U));
    }
};

/// Everything that the terrain is made of. Colours are sRGB, as 0xRRGGBB.
class Paints {
public:
    /// It comes first because each paint below appends to it.
    std::vector<luxel::Material> materials;

    Paint basalt = matte("basalt", 0x4A4848);
    std::array<Paint, 6> rocks{matte("granite", 0x8A827C),   matte("limestone", 0xB5AB98),
                               matte("shale", 0x6B6A6C),     matte("sandstone", 0xA89474),
                               matte("ironstone", 0x8A7666), matte("gneiss", 0x99948C)};
    Paint coal = matte("coal", 0x2C2A2C);
    Paint copper = matte("copper", 0x4E9480);
    Paint soil = matte("soil", 0x70563A);
    Paint sand = matte("sand", 0xD2BF90, 3, 0.15F);
    Paint grass = matte("grass", 0x7C9C46, 6, 0.55F);
    Paint snow = matte("snow", 0xE8ECF0, 2, 0.06F);
    Paint water = matte("water", 0x58A6B4, 8, 0.78F);

    Paint wood = matte("wood", 0x5E4028);
    Paint leaves = matte("leaves", 0x66963A, 4, 0.45F);
    Paint autumn_leaves = matte("autumn leaves", 0xD09A38, 4, 0.45F);
    Paint needles = matte("needles", 0x3C6B40, 4, 0.45F);

    Paint cobbles = matte("cobbles", 0xA89C8E, 4, 0.3F);
    Paint masonry = matte("masonry", 0xB8AC98, 4, 0.25F);
    std::array<Paint, 5> plasters{matte("ochre", 0xE0B46A), matte("cream", 0xE6D9BC),
                                  matte("rose", 0xDBA296), matte("whitewash", 0xE8E4DA),
                                  matte("powder blue", 0x9DB8C8)};
    std::array<Paint, 3> roofings{matte("tiles", 0xB8583A, 4, 0.35F),
                                  matte("old tiles", 0x9A5C42, 4, 0.35F),
                                  matte("slates", 0x5E6A78, 4, 0.3F)};
    Paint iron = matte("iron", 0x34383C);
    Paint dark_window = matte("dark window", 0x28343F);

    Paint lit_window = glowing("lit window", 0xFFC070, 1.5F);
    Paint lamplight = glowing("lamplight", 0xFFD08A, 12.0F);
    std::array<Paint, 2> crystals{glowing("blue crystal", 0x70D0FF, 8.0F),
                                  glowing("amber crystal", 0xFFB060, 8.0F)};

private:
    /// The darkest shade lacks the share `spread` of the colour.
    Paint matte(const std::string& name, std::uint32_t color, int shades = 1, float spread = 0.0F) {
        const Paint paint{static_cast<MaterialId>(materials.size() + 1), shades};
        for (int shade = 0; shade < shades; ++shade) {
            const float lack = spread * float(shade) / float(glm::max(shades - 1, 1));
            materials.push_back(
                {.name = name, .base_color = linear_from_hex(color) * (1.0F - lack)});
        }
        return paint;
    }

    Paint glowing(const std::string& name, std::uint32_t color, float radiance) {
        const Paint paint = matte(name, color);
        materials.back().emission = materials.back().base_color * radiance;
        materials.back().base_color *= 0.5F;
        return paint;
    }
};

[[nodiscard]] const Paints& paints();

} // namespace luxel::scene::terrain
