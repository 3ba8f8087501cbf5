#include "io/image_decoders.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/vec1.hpp>
#include <libdeflate.h>
#include <stb_image.h>

#include <algorithm>
#include <cassert>
#include <limits>
#include <memory>
#include <new>
#include <utility>

namespace luxel {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr int rgb_channels = 3;

void append_big_endian(std::string& bytes, std::uint32_t value) {
    for (const std::uint32_t shift : {24U, 16U, 8U, 0U}) {
        bytes += static_cast<char>(value >> shift);
    }
}

void append_chunk(std::string& bytes, std::string_view type, std::string_view content) {
    append_big_endian(bytes, static_cast<std::uint32_t>(content.size()));
    const std::size_t start = bytes.size();
    bytes += type;
    bytes += content;
    append_big_endian(bytes, libdeflate_crc32(0, &bytes[start], bytes.size() - start));
}

/// Each row as its difference from the one above, which suits renders and costs almost nothing.
std::vector<std::uint8_t> filtered_rows(const DisplayImage& image) {
    constexpr std::uint8_t filter_up = 2;
    const std::size_t row_size = std::size_t{image.width} * image.channels;
    const std::vector<std::uint8_t> black(row_size);
    std::vector<std::uint8_t> filtered((row_size + 1) * image.height, filter_up);
    std::span above(black);
    for (std::size_t y = 0; y < image.height; ++y) {
        const auto row = std::span(image.values).subspan(y * row_size, row_size);
        std::ranges::transform(row, above, &filtered[(y * (row_size + 1)) + 1],
                               std::minus<std::uint8_t>());
        above = row;
    }
    return filtered;
}

std::string deflate(std::span<const std::uint8_t> bytes) {
    constexpr int fastest = 1;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(fastest), &libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                           packed.data(), packed.size()));
    return packed;
}

} // namespace

std::string encode_png(const DisplayImage& image) {
    assert(image.channels == rgb_channels || image.channels == rgb_channels + 1);
    constexpr std::string_view eight_bit_rgb = "\x08\x02\0\0\0"sv;
    constexpr std::string_view eight_bit_rgba = "\x08\x06\0\0\0"sv;
    constexpr std::string_view perceptual_intent = "\0"sv;
    constexpr std::size_t chunk_size = 1U << 20U;

    std::string header;
    append_big_endian(header, image.width);
    append_big_endian(header, image.height);
    header += image.channels == rgb_channels ? eight_bit_rgb : eight_bit_rgba;

    std::string bytes(signature);
    append_chunk(bytes, "IHDR", header);
    append_chunk(bytes, "sRGB", perceptual_intent);
    const std::string packed = deflate(filtered_rows(image));
    for (std::size_t start = 0; start < packed.size(); start += chunk_size) {
        append_chunk(bytes, "IDAT", std::string_view(packed).substr(start, chunk_size));
    }
    append_chunk(bytes, "IEND", "");
    return bytes;
}

Image io::decode_png(std::string_view bytes) {
    if (!bytes.starts_with(signature)) {
        throw InputError("not a PNG file");
    }
    if (!std::in_range<int>(bytes.size())) {
        throw InputError("a PNG file of 2 GiB or more cannot be read");
    }
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
        stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                 static_cast<int>(bytes.size()), &width, &height, nullptr,
                                 rgb_channels),
        &stbi_image_free);
    if (!pixels) {
        throw InputError("the PNG file is cut short, damaged or too large");
    }
    check_image_size(width, height);

    Image image(width, height, rgb_channels);
    std::ranges::transform(std::span(pixels.get(), image.values.size()), image.values.begin(),
                           [](float encoded) {
                               return glm::convertSRGBToLinear(
                                          glm::vec1(encoded / std::numeric_limits<stbi_us>::max()))
                                   .x;
                           });
    return image;
}

} // namespace luxel
