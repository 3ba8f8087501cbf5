#include "io/image_decoders.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <locale>
#include <sstream>

// A PFM file is a text header and then floats, bottom row first. A negative scale in the header
// means that they are little-endian.
static_assert(std::endian::native == std::endian::little);

namespace luxel {

std::string encode_pfm(const Image& image) {
    assert(image.channels == 1 || image.channels == 3);
    std::string bytes = fmt::format("{}\n{} {}\n-1.0\n", image.channels == 3 ? "PF" : "Pf",
                                    image.width, image.height);
    bytes.reserve(bytes.size() + (image.values.size() * sizeof(float)));
    const std::size_t row_size = std::size_t{image.width} * image.channels;
    for (std::size_t y = image.height; y-- > 0;) {
        bytes.append(reinterpret_cast<const char*>(&image.values[y * row_size]),
                     row_size * sizeof(float));
    }
    return bytes;
}

Image io::decode_pfm(std::string_view bytes) {
    constexpr std::size_t longest_header = 256;
    std::istringstream header{std::string(bytes.substr(0, longest_header))};
    header.imbue(std::locale::classic());
    std::string magic;
    std::int64_t width = 0;
    std::int64_t height = 0;
    double scale = 0.0;
    header >> magic >> width >> height >> scale;
    if (header.peek() == '\r') {
        header.ignore();
    }
    header.ignore();
    if (!header.good() || (magic != "PF" && magic != "Pf") || scale == 0.0) {
        throw InputError("not a PFM file");
    }
    check_image_size(width, height);

    const std::uint32_t channels = magic == "PF" ? 3 : 1;
    const std::size_t row_bytes = width * channels * sizeof(float);
    const std::string_view body = bytes.substr(header.tellg());
    if (body.size() < row_bytes * height) {
        throw InputError(fmt::format("cut short: {}x{} pixels need {} bytes, and it has {}", width,
                                     height, row_bytes * height, body.size()));
    }

    Image image(static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), channels);
    for (std::uint32_t y = 0; y < image.height; ++y) {
        std::memcpy(&image.at(0, image.height - 1 - y), &body[y * row_bytes], row_bytes);
    }
    if (scale > 0.0) {
        for (float& value : image.values) {
            std::ranges::reverse(std::as_writable_bytes(std::span(&value, 1)));
        }
    }
    return image;
}

} // namespace luxel
