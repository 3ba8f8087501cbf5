#include "io/texture_decoding.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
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
};

const std::uint8_t* data_of(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

Header read_header(std::string_view bytes) {
    if (!std::in_range<int>(bytes.size())) {
        throw InputError("an image of 2 GiB or more cannot be read");
    }
    Header header;
    header.webp = WebPGetInfo(data_of(bytes), bytes.size(), &header.width, &header.height) != 0;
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
    if (std::min(header.width, header.height) < 1 ||
        std::cmp_greater(std::max(header.width, header.height), scene::max_texture_side)) {
        throw InputError(fmt::format("the image is {}x{}; a side must be from 1 to {}",
                                     header.width, header.height, scene::max_texture_side));
    }
    return header;
}

} // namespace

scene::Texture decode_texture(std::string_view bytes) {
    Header header = read_header(bytes);
    scene::Texture texture{.width = static_cast<std::uint32_t>(header.width),
                           .height = static_cast<std::uint32_t>(header.height)};
    const std::size_t size = std::size_t{texture.width} * texture.height * rgba_channels;
    if (header.webp) {
        texture.texels.resize(size);
        if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), texture.texels.data(), size,
                               header.width * rgba_channels) == nullptr) {
            throw InputError(damaged);
        }
        return texture;
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels(
        stbi_load_from_memory(data_of(bytes), static_cast<int>(bytes.size()), &header.width,
                              &header.height, nullptr, rgba_channels),
        &stbi_image_free);
    if (!texels || std::cmp_not_equal(header.width, texture.width) ||
        std::cmp_not_equal(header.height, texture.height)) {
        throw InputError(damaged);
    }
    texture.texels.assign(texels.get(), texels.get() + size);
    return texture;
}

std::uint64_t count_texels(std::string_view bytes) {
    const Header header = read_header(bytes);
    return static_cast<std::uint64_t>(header.width) * header.height;
}

} // namespace luxel::io
