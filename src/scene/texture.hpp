#pragma once

#include <glm/mat3x2.hpp>

#include <cstdint>
#include <vector>

namespace luxel::scene {

/// The most texels along a texture's side.
inline constexpr std::uint32_t max_texture_side = 16384;

/// Four bytes a texel, RGBA, top row first. The slot that uses them says if they are sRGB.
struct Texture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> texels;
};

enum class Wrap : std::uint8_t { repeat, mirror, clamp };

/// A material's use of a texture. (0, 0) is the texture's top left corner.
struct TextureUse {
    /// In Snapshot::textures.
    std::uint32_t texture = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;
    /// 0 or 1.
    std::uint8_t uv_set = 0;
    /// Applied to (u, v, 1).
    glm::mat3x2 transform{1.0F};

    bool operator==(const TextureUse&) const = default;
};

} // namespace luxel::scene
