#include "io/texture_decoding.hpp"

#include "io/jpeg_tables.hpp"
#include "io/limits.hpp"
#include "io/png_chunks.hpp"
#include "io/stb_limit.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <utility>

namespace luxel::io {
namespace {

constexpr int rgba_channels = 4;
constexpr const char* damaged = "the image is cut short or damaged";

struct Header {
    int width = 0;
    int height = 0;
    bool webp = false;

    [[nodiscard]] std::uint64_t texels() const {
        return static_cast<std::uint64_t>(width) * height;
    }
};

const std::uint8_t* data_of(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

void check_sides(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > scene::max_texture_side) {
        throw InputError(fmt::format("the image is {}x{}; a side must be from 1 to {}", width,
                                     height, scene::max_texture_side));
    }
}

Header read_header(std::string_view bytes) {
    if (!std::in_range<int>(bytes.size())) {
        throw InputError("an image of 2 GiB or more cannot be read");
    }
    // stb does not say how large a PNG is that is too large for it.
    if (const PngChunks png(bytes); png.width > 0) {
        check_sides(png.width, png.height);
    }
    Header header;
    // libwebp also takes data without its container, which some TGA files resemble.
    header.webp = bytes.starts_with("RIFF") &&
                  WebPGetInfo(data_of(bytes), bytes.size(), &header.width, &header.height) != 0;
    // stb would also take a Radiance file, and never return from one that is cut short.
    if (bytes.starts_with("#?")) {
        throw InputError("an HDR image can be a sky, but not a texture");
    }
    if (!header.webp && stbi_info_from_memory(data_of(bytes), static_cast<int>(bytes.size()),
                                              &header.width, &header.height, nullptr) == 0) {
        throw InputError("not a readable PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM image");
    }
    // A BMP file that stores its top row first has a negative height.
    header.height = static_cast<int>(std::abs(std::int64_t{header.height}));
    check_sides(header.width, header.height);
    // At best, Deflate packs 1,032 bytes into one, and a PNG has eight texels in each.
    constexpr std::uint64_t most_texels_in_a_byte = 8 * std::uint64_t{1032};
    if (!header.webp && header.texels() > most_texels_in_a_byte * bytes.size()) {
        throw InputError(damaged);
    }
    return header;
}

/// Feeds stb, which does not notice that a BMP, TGA, PSD or PNM file is cut short, and would leave
/// the missing texels as the allocator had them.
struct Feed {
    /// How far stb may read ahead. Past the end it gets zeros.
    static constexpr std::size_t slack = 128;

    static int read(void* self, char* destination, int size) {
        Feed& feed = *static_cast<Feed*>(self);
        const std::string_view rest = feed.bytes.substr(std::min(feed.offset, feed.bytes.size()));
        std::fill(destination + rest.copy(destination, size), destination + size, '\0');
        feed.offset += size;
        return feed.has_overrun() ? 0 : size;
    }
    static void skip(void* self, int size) { static_cast<Feed*>(self)->offset += size; }
    static int is_at_end(void* self) {
        const Feed& feed = *static_cast<Feed*>(self);
        return feed.offset >= feed.bytes.size() ? 1 : 0;
    }
    static constexpr stbi_io_callbacks callbacks{read, skip, is_at_end};

    [[nodiscard]] bool has_overrun() const { return offset > bytes.size() + slack; }

    std::string_view bytes;
    std::size_t offset = 0;
};

bool is_pnm(std::string_view bytes) {
    return bytes.starts_with("P5") || bytes.starts_with("P6");
}

/// stb overruns its buffer when it adds channels to these, and leaves the high byte first.
bool is_16_bit_pnm(std::string_view bytes) {
    // Read from memory, a header that ends the file would lose its last digit.
    Feed feed{bytes};
    return is_pnm(bytes) && stbi_is_16_bit_from_callbacks(&Feed::callbacks, &feed) != 0;
}

/// The value of white, which is the last of a PNM header's three numbers. stb does not scale by it.
int white_of_pnm(std::string_view bytes) {
    int number = 0;
    std::string_view rest = bytes.substr(2);
    for (int left = 3; left > 0 && !rest.empty();) {
        const char* const stop =
            std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr;
        const std::size_t digits = stop - rest.data();
        const std::size_t skipped = rest.starts_with('#') ? rest.find_first_of("\r\n") : 1;
        rest.remove_prefix(digits > 0 ? digits : std::min(skipped, rest.size()));
        left -= digits > 0 ? 1 : 0;
    }
    return std::max(number, 1);
}

std::vector<std::uint8_t> decode_with_stb(std::string_view bytes, const Header& header) {
    if (bytes.starts_with('\xFF') && !JpegTables::are_sound(bytes)) {
        throw InputError(damaged);
    }
    Feed feed{bytes};
    int width = 0;
    int height = 0;
    int channels = 0;
    const bool is_deep = is_16_bit_pnm(bytes);
    StbLimit limit(bytes);
    const std::unique_ptr<void, decltype(&stbi_image_free)> decoded(
        is_deep ? static_cast<void*>(stbi_load_16_from_callbacks(&Feed::callbacks, &feed, &width,
                                                                 &height, &channels, 0))
                : stbi_load_from_callbacks(&Feed::callbacks, &feed, &width, &height, &channels,
                                           rgba_channels),
        &stbi_image_free);
    limit.check();
    if (!decoded || feed.has_overrun() || width != header.width || height != header.height) {
        throw InputError(damaged);
    }
    const auto* values = static_cast<const std::uint8_t*>(decoded.get());
    if (!is_pnm(bytes)) {
        return {values, values + (header.texels() * rgba_channels)};
    }
    const int white = white_of_pnm(bytes);
    std::vector<std::uint8_t> texels(header.texels() * rgba_channels, UINT8_MAX);
    for (std::size_t texel = 0; texel < header.texels(); ++texel) {
        for (int color = 0; color < 3; ++color) {
            const std::size_t deep = 2 * ((texel * channels) + (color % channels));
            const std::size_t place = (texel * rgba_channels) + color;
            const int value = is_deep ? (256 * values[deep]) + values[deep + 1] : values[place];
            texels[place] = static_cast<std::uint8_t>(
                std::min(256 * value / std::int64_t{white}, std::int64_t{UINT8_MAX}));
        }
    }
    return texels;
}

} // namespace

scene::Texture decode_texture(std::string_view bytes) {
    const Header header = read_header(bytes);
    scene::Texture texture{.width = static_cast<std::uint32_t>(header.width),
                           .height = static_cast<std::uint32_t>(header.height)};
    if (!header.webp) {
        texture.texels = decode_with_stb(bytes, header);
        return texture;
    }
    texture.texels.resize(header.texels() * rgba_channels);
    if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), texture.texels.data(),
                           texture.texels.size(), header.width * rgba_channels) == nullptr) {
        throw InputError(damaged);
    }
    return texture;
}

std::uint64_t count_texels(std::string_view bytes) {
    return read_header(bytes).texels();
}

void check_texel_total(std::uint64_t texels) {
    if (texels > max_texels) {
        throw InputError(
            fmt::format("the images in use are past the limit of {} texels", max_texels));
    }
}

} // namespace luxel::io
