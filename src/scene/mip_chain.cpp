#include "scene/mip_chain.hpp"

#include <stb_image_resize.h>

#include <algorithm>
#include <new>

namespace luxel::scene {
namespace {

Texture halved(const Texture& texture, bool is_srgb) {
    constexpr int channels = 4;
    constexpr int alpha_channel = 3;
    Texture half{std::max(1U, texture.width / 2), std::max(1U, texture.height / 2)};
    half.texels.resize(std::size_t{half.width} * half.height * channels);
    // Alpha may be a roughness, so it weights nothing; calling it premultiplied says that.
    if (stbir_resize_uint8_generic(
            texture.texels.data(), static_cast<int>(texture.width),
            static_cast<int>(texture.height), 0, half.texels.data(), static_cast<int>(half.width),
            static_cast<int>(half.height), 0, channels, alpha_channel,
            STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
            is_srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
        throw std::bad_alloc();
    }
    return half;
}

} // namespace

std::vector<Texture> smaller_levels(const Texture& texture, bool is_srgb) {
    std::vector<Texture> levels;
    for (const Texture* last = &texture; last->width > 1 || last->height > 1;
         last = &levels.back()) {
        levels.push_back(halved(*last, is_srgb));
    }
    return levels;
}

} // namespace luxel::scene
