#pragma once

#include "scene/street/canvas.hpp"

#include <cstdint>
#include <vector>

namespace luxel::scene::street {

/// Everything that the street is made of. Colours are sRGB, as 0xRRGGBB.
class Paints {
public:
    /// What the paints' ids refer to. It comes first because each paint below appends to it.
    std::vector<Material> materials{Material{}};

    Paint cobbles = mottled(0xA89C8E, 0.30F, {3, 4, 2});
    Paint flagstones = mottled(0xBDB09C, 0.14F, {5, 4, 5});
    Paint stone = mottled(0xCDBFA4, 0.15F, {5, 3, 5});
    Paint dark_stone = mottled(0x857C72, 0.22F, {4, 2, 4});
    Paint brick = mottled(0xA85A42, 0.28F, {3, 1, 3});
    Paint trim = matte(0xE6DECC);

    Paint ochre = plaster(0xE0AA52);
    Paint coral = plaster(0xD67C5E);
    Paint cream = plaster(0xE4D3B0);
    Paint sage = plaster(0x9DB596);
    Paint rose = plaster(0xDBA296);
    Paint powder_blue = plaster(0x8FB1C6);

    Paint tiles = mottled(0xB0553A, 0.30F, {2, 1, 2});
    Paint slates = mottled(0x56626F, 0.25F, {3, 1, 3});
    Paint verdigris = mottled(0x579C8A, 0.16F, {1, 4, 1});

    Paint red = matte(0xBE3630);
    Paint green = matte(0x2F6B54);
    Paint blue = matte(0x2F5C8C);
    Paint yellow = matte(0xE8B83C);
    Paint linen = matte(0xEAE6DA);
    Paint soot = matte(0x2A2624);
    Paint wood = mottled(0x80552F, 0.18F, {1, 8, 1});
    Paint boards = mottled(0xB08552, 0.18F, {2, 1, 14});

    Paint grass = mottled(0x66883C, 0.22F, {2, 1, 2});
    Paint leaves = mottled(0x5F9138, 0.40F, {2, 2, 2});
    Paint blossom = mottled(0xE8A0B4, 0.25F, {2, 2, 2});
    Paint geraniums = mottled(0xDA3C50, 0.35F, {1, 1, 1});

    Paint iron = metal(0x44494E, 0.5F);
    Paint brass = metal(0xE2B45A, 0.3F);
    Paint glass = clear(0xF0F8FA, 1.5F);
    Paint water = clear(0xB4E4F0, 1.33F);
    Paint spray = clear(0xCDEAF2, 1.33F);

    Paint lamplight = glowing(0xFFD08A, 5.0F);
    Paint lit_window = glowing(0xFFC070, 1.0F);
    Paint neon = glowing(0xFF6A50, 4.0F);

private:
    Paint add(const Material& material);
    Paint matte(std::uint32_t color);
    /// Four shades, of which the darkest lacks the share `spread` of the colour.
    Paint mottled(std::uint32_t color, float spread, const glm::ivec3& grain);
    Paint plaster(std::uint32_t color) { return mottled(color, 0.05F, {5, 3, 5}); }
    Paint metal(std::uint32_t color, float roughness);
    Paint clear(std::uint32_t color, float ior);
    Paint glowing(std::uint32_t color, float radiance);
};

[[nodiscard]] const Paints& paints();

} // namespace luxel::scene::street
