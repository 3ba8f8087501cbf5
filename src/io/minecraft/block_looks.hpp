#pragma once

#include "scene/material.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace luxel::io::minecraft {

enum class Finish : std::uint8_t { empty, matte, polished, metal, glass, ice, water, lamp };

/// What the built-in table says of a block.
struct Look {
    /// sRGB, as 0xRRGGBB.
    std::uint32_t color = 0x9A9A9A;
    Finish finish = Finish::matte;
    /// A metal's roughness, or the factor from a lamp's colour to its radiance.
    float amount = 0.0F;

    [[nodiscard]] scene::Material material(double voxel_size) const;
};

/// By a block's name without "minecraft:", which may have one property, as in "furnace[lit=true]".
/// It leaves out the blocks that take after another, such as stairs.
[[nodiscard]] const std::map<std::string, Look, std::less<>>& built_in_looks();

} // namespace luxel::io::minecraft
