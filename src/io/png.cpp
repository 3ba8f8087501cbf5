#include "core/require.hpp"
#include "io/image_decoders.hpp"
#include "io/png_chunks.hpp"
#include "io/stb_limit.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/vec1.hpp>
#include <libdeflate.h>
#include <oneapi/tbb/parallel_for.h>
#include <stb_image.h>
#include <zlib.h>

#include <algorithm>
#include <cassert>
#include <limits>
#include <memory>
#include <new>
#include <utility>

namespace luxel {
namespace {

using namespace std::string_view_literals;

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
std::vector<std::uint8_t> filtered_rows(const DisplayImage& image, std::size_t top,
                                        std::size_t count) {
    constexpr std::uint8_t filter_up = 2;
    const std::size_t row_size = std::size_t{image.width} * image.channels;
    const std::vector<std::uint8_t> black(row_size);
    std::vector<std::uint8_t> filtered((row_size + 1) * count, filter_up);
    for (std::size_t y = top; y < top + count; ++y) {
        const std::uint8_t* row = &image.values[y * row_size];
        std::transform(row, row + row_size, y == 0 ? black.data() : row - row_size,
                       &filtered[((y - top) * (row_size + 1)) + 1], std::minus<std::uint8_t>());
    }
    return filtered;
}

/// Blocks that end on a whole byte, so that another call's may follow. libdeflate is faster, but
/// cannot leave a stream open.
std::string deflate_blocks(std::span<std::uint8_t> bytes, bool is_last) {
    constexpr int raw_stream = -MAX_WBITS;
    constexpr int usual_memory = 8;
    constexpr std::size_t flush_bytes = 16;
    z_stream stream{.next_in = bytes.data(), .avail_in = static_cast<uInt>(bytes.size())};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, raw_stream, usual_memory,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> ender(&stream, &deflateEnd);
    std::string packed(deflateBound(&stream, bytes.size()) + flush_bytes, '\0');
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    packed.resize(stream.total_out);
    return packed;
}

/// Rows that one thread compresses.
struct Strip {
    std::string chunk;
    /// These two are of the filtered rows.
    std::uint32_t adler = 0;
    std::size_t size = 0;
};

Strip encode_strip(const DisplayImage& image, std::size_t top, std::size_t most_rows) {
    constexpr std::string_view zlib_header = "\x78\x01";
    const std::size_t rows = std::min(most_rows, image.height - top);
    std::vector<std::uint8_t> filtered = filtered_rows(image, top, rows);
    Strip strip{.adler = libdeflate_adler32(1, filtered.data(), filtered.size()),
                .size = filtered.size()};
    std::string packed = deflate_blocks(filtered, top + rows == image.height);
    append_chunk(strip.chunk, "IDAT", packed.insert(0, top == 0 ? zlib_header : ""));
    return strip;
}

/// The strips depend only on the image, so its bytes are the same on any number of cores.
void append_pixels(std::string& bytes, const DisplayImage& image) {
    constexpr std::size_t strip_bytes = 1U << 17U;
    constexpr std::size_t strips_at_once = 256;
    const std::size_t rows = (strip_bytes / ((std::size_t{image.width} * image.channels) + 1)) + 1;
    // Pages that stay untouched cost nothing, and growing would copy the whole file.
    bytes.reserve(bytes.size() + image.values.size() + (image.values.size() / 16));
    uLong adler = 1;
    for (std::size_t top = 0; top < image.height; top += strips_at_once * rows) {
        std::vector<Strip> strips(std::min(strips_at_once, (image.height - top + rows - 1) / rows));
        // The caller's own tasks, if they are cancelled, must not take strips with them.
        tbb::task_group_context context(tbb::task_group_context::isolated);
        const auto encode = [&](std::size_t index) {
            strips[index] = encode_strip(image, top + (index * rows), rows);
        };
        tbb::parallel_for(std::size_t{0}, strips.size(), encode, context);
        for (const Strip& strip : strips) {
            bytes += strip.chunk;
            adler = adler32_combine(adler, strip.adler, static_cast<z_off_t>(strip.size));
        }
    }
    std::string trailer;
    append_big_endian(trailer, static_cast<std::uint32_t>(adler));
    append_chunk(bytes, "IDAT", trailer);
}

/// For every 16-bit value.
std::vector<float> linear_values() {
    constexpr std::size_t white = std::numeric_limits<stbi_us>::max();
    std::vector<float> values;
    for (std::size_t encoded = 0; encoded <= white; ++encoded) {
        values.push_back(
            glm::convertSRGBToLinear(glm::vec1(static_cast<float>(encoded) / white)).x);
    }
    return values;
}

} // namespace

std::string encode_png(const DisplayImage& image) {
    assert(image.channels == rgb_channels || image.channels == rgb_channels + 1);
    constexpr std::string_view eight_bit_rgb = "\x08\x02\0\0\0"sv;
    constexpr std::string_view eight_bit_rgba = "\x08\x06\0\0\0"sv;
    constexpr std::string_view perceptual_intent = "\0"sv;

    std::string header;
    append_big_endian(header, image.width);
    append_big_endian(header, image.height);
    header += image.channels == rgb_channels ? eight_bit_rgb : eight_bit_rgba;

    std::string bytes(io::png_signature);
    append_chunk(bytes, "IHDR", header);
    append_chunk(bytes, "sRGB", perceptual_intent);
    append_pixels(bytes, image);
    append_chunk(bytes, "IEND", "");
    return bytes;
}

Image io::decode_png(std::string_view bytes) {
    if (!bytes.starts_with(png_signature)) {
        throw InputError("not a PNG file");
    }
    if (!std::in_range<int>(bytes.size())) {
        throw InputError("a PNG file of 2 GiB or more cannot be read");
    }
    constexpr const char* damaged = "the PNG file is cut short, damaged or too large";
    const PngChunks claimed(bytes);
    require(claimed.width > 0, damaged);
    check_image_size(claimed.width, claimed.height);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    StbLimit limit(bytes);
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> pixels(
        stbi_load_16_from_memory(data, size, &width, &height, nullptr, rgb_channels),
        &stbi_image_free);
    limit.check();
    require(pixels != nullptr, damaged);

    Image image(width, height, rgb_channels);
    static const std::vector<float> linear = linear_values();
    std::ranges::transform(std::span(pixels.get(), image.values.size()), image.values.begin(),
                           [](stbi_us encoded) { return linear[encoded]; });
    return image;
}

} // namespace luxel
