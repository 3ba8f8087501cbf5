#include "scene/mip_chain.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace luxel::scene {
namespace {

constexpr std::size_t channels = 4;
constexpr std::size_t alpha_channel = 3;

/// Between a channel's bytes and linear values, whose 16 bits tell all of sRGB's apart.
struct Coding {
    static constexpr float brightest = UINT16_MAX;

    explicit Coding(bool is_srgb) {
        const auto linear = [&](float byte) {
            const glm::vec3 grey(byte / UINT8_MAX);
            return brightest * (is_srgb ? glm::convertSRGBToLinear(grey) : grey).x;
        };
        for (std::size_t byte = 0; byte < decoded.size(); ++byte) {
            decoded[byte] = linear(static_cast<float>(byte));
        }
        std::size_t value = 0;
        for (std::size_t byte = 0; byte < decoded.size(); ++byte) {
            const auto end = std::lround(linear(static_cast<float>(byte) + 0.5F));
            for (; value < std::min<std::size_t>(end, encoded.size()); ++value) {
                encoded[value] = static_cast<std::uint8_t>(byte);
            }
        }
    }

    std::array<float, UINT8_MAX + 1> decoded{};
    std::array<std::uint8_t, UINT16_MAX + 1> encoded{};
};

/// The texels along one axis that a texel of the next level covers, and by how much.
struct Footprint {
    Footprint(std::size_t texel, std::size_t larger_size) : first(2 * texel) {
        const std::size_t smaller_size = larger_size / 2;
        if (larger_size == 1) {
            count = 1;
            weights = {1.0F};
        } else if (larger_size % 2 == 1) {
            const auto share = [&](std::size_t parts) {
                return static_cast<float>(parts) / static_cast<float>(larger_size);
            };
            count = 3;
            weights = {share(smaller_size - texel), share(smaller_size), share(texel + 1)};
        }
    }

    std::size_t first;
    std::size_t count = 2;
    std::array<float, 3> weights{0.5F, 0.5F};
};

/// Alpha may be a roughness, so it weights nothing.
Texture halved(const Texture& texture, const Coding& color, const Coding& alpha) {
    Texture half{std::max(1U, texture.width / 2), std::max(1U, texture.height / 2)};
    half.texels.resize(std::size_t{half.width} * half.height * channels);
    tbb::parallel_for(std::size_t{0}, std::size_t{half.height}, [&](std::size_t y) {
        const Footprint down(y, texture.height);
        const std::size_t row_size = texture.width * channels;
        const std::uint8_t* const rows = &texture.texels[down.first * row_size];
        std::uint8_t* result = &half.texels[y * half.width * channels];
        for (std::size_t x = 0; x < half.width; ++x, result += channels) {
            const Footprint across(x, texture.width);
            glm::vec4 sum(0.5F); // For rounding.
            for (std::size_t row = 0; row < down.count; ++row) {
                const std::uint8_t* texel = rows + (row * row_size) + (across.first * channels);
                for (std::size_t column = 0; column < across.count; ++column, texel += channels) {
                    sum += down.weights[row] * across.weights[column] *
                           glm::vec4(color.decoded[texel[0]], color.decoded[texel[1]],
                                     color.decoded[texel[2]], alpha.decoded[texel[alpha_channel]]);
                }
            }
            const glm::ivec4 mean = sum;
            result[0] = color.encoded[mean.r];
            result[1] = color.encoded[mean.g];
            result[2] = color.encoded[mean.b];
            result[alpha_channel] = alpha.encoded[mean.a];
        }
    });
    return half;
}

} // namespace

std::vector<Texture> smaller_levels(const Texture& texture, bool is_srgb) {
    static const Coding srgb(true);
    static const Coding linear(false);
    std::vector<Texture> levels;
    for (const Texture* last = &texture; last->width > 1 || last->height > 1;
         last = &levels.back()) {
        levels.push_back(halved(*last, is_srgb ? srgb : linear, linear));
    }
    return levels;
}

} // namespace luxel::scene
