#pragma once

#include "luxel/image.hpp"

#include <span>

namespace luxel {

/// An Image whose values somebody else holds, since a copy of a poster takes gigabytes.
struct ImageView {
    ImageView(std::uint32_t columns, std::uint32_t rows, std::uint32_t channel_count,
              std::span<const float> all)
        : width(columns), height(rows), channels(channel_count), values(all) {}
    ImageView(const Image& image)
        : ImageView(image.width, image.height, image.channels, image.values) {}

    [[nodiscard]] std::size_t pixel_count() const { return std::size_t{width} * height; }

    std::uint32_t width;
    std::uint32_t height;
    std::uint32_t channels;
    std::span<const float> values;
};

[[nodiscard]] float automatic_exposure(const ImageView& image);

} // namespace luxel
