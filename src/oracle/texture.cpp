#include "oracle/texture.hpp"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace luxel::oracle {
namespace {

using scene::Wrap;

/// `index` is a whole number.
std::uint32_t wrapped(double index, double count, Wrap wrap) {
    const auto modulo = [&](double period) {
        return index - (period * std::floor(index / period));
    };
    if (wrap == Wrap::repeat) {
        index = modulo(count);
    } else if (wrap == Wrap::mirror) {
        index = std::min(modulo(2.0 * count), (2.0 * count) - 1.0 - modulo(2.0 * count));
    }
    return static_cast<std::uint32_t>(std::clamp(index, 0.0, count - 1.0));
}

/// `position` is in texels, whose centres lie at halves.
template <typename Texel> auto bilinear(const glm::dvec2& position, const Texel& texel) {
    const glm::dvec2 low = glm::floor(position - 0.5);
    const glm::dvec2 share = position - 0.5 - low;
    const auto row = [&](double y) {
        return glm::mix(texel(low.x, y), texel(low.x + 1.0, y), share.x);
    };
    return glm::mix(row(low.y), row(low.y + 1.0), share.y);
}

} // namespace

glm::dvec4 look_up(const scene::Texture& texture, const scene::TextureUse& use,
                   const glm::dvec2& uv, bool srgb) {
    const auto texel = [&](double x, double y) {
        const std::size_t row = wrapped(y, texture.height, use.wrap_v);
        const std::size_t column = wrapped(x, texture.width, use.wrap_u);
        const std::uint8_t* bytes = &texture.texels.at(4 * ((row * texture.width) + column));
        const glm::dvec4 value = glm::dvec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0;
        return srgb ? glm::convertSRGBToLinear(value) : value;
    };
    const glm::dvec2 position = (glm::dmat3x2(use.transform) * glm::dvec3(uv, 1.0)) *
                                glm::dvec2(texture.width, texture.height);
    return use.nearest ? texel(std::floor(position.x), std::floor(position.y))
                       : bilinear(position, texel);
}

glm::dvec3 look_up(const Image& panorama, const glm::dvec2& uv) {
    return bilinear(uv * glm::dvec2(panorama.width, panorama.height), [&](double x, double y) {
        const std::uint32_t column = wrapped(x, panorama.width, Wrap::repeat);
        const std::uint32_t row = wrapped(y, panorama.height, Wrap::clamp);
        return glm::dvec3(panorama.at(column, row, 0), panorama.at(column, row, 1),
                          panorama.at(column, row, 2));
    });
}

} // namespace luxel::oracle
