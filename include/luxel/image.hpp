#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace luxel {

/// Interleaved channels, top row first.
template <typename Channel> struct BasicImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t channels = 0;
    std::vector<Channel> values;

    BasicImage() = default;
    BasicImage(std::uint32_t columns, std::uint32_t rows, std::uint32_t channel_count)
        : width(columns), height(rows), channels(channel_count),
          values(std::size_t{columns} * rows * channel_count) {}

    [[nodiscard]] std::size_t pixel_count() const { return std::size_t{width} * height; }

    [[nodiscard]] Channel& at(std::uint32_t x, std::uint32_t y, std::uint32_t channel = 0) {
        return values[(((std::size_t{y} * width) + x) * channels) + channel];
    }
    [[nodiscard]] Channel at(std::uint32_t x, std::uint32_t y, std::uint32_t channel = 0) const {
        return values[(((std::size_t{y} * width) + x) * channels) + channel];
    }
};

/// Linear values: three channels of Rec. 709 light or of a vector, or one of a scalar.
using Image = BasicImage<float>;

/// Three sRGB channels, ready to show, and perhaps a fourth of alpha, which they are not multiplied
/// by.
using DisplayImage = BasicImage<std::uint8_t>;

} // namespace luxel
