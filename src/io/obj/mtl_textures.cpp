#include "io/obj/mtl_textures.hpp"

#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "io/side_files.hpp"
#include "io/texture_decoding.hpp"

#include <algorithm>

namespace luxel::io::obj {
namespace {

constexpr std::size_t texel_bytes = std::tuple_size_v<Channels>;
constexpr std::uint8_t one = 255;

template <typename Test> bool all_texels(const scene::Texture& image, const Test& test) {
    for (std::size_t start = 0; start < image.texels.size(); start += texel_bytes) {
        if (!test(&image.texels[start])) {
            return false;
        }
    }
    return true;
}

/// Takes the nearest texels of an image of another size.
void copy_channel(const ChannelSource& source, scene::Texture& target, std::size_t channel) {
    const scene::Texture& image = *source.image;
    for (std::size_t y = 0; y < target.height; ++y) {
        const std::size_t source_row = y * image.height / target.height * image.width;
        for (std::size_t x = 0; x < target.width; ++x) {
            const std::size_t source_texel = source_row + (x * image.width / target.width);
            target.texels[(((y * target.width) + x) * texel_bytes) + channel] =
                image.texels[(source_texel * texel_bytes) + source.channel];
        }
    }
}

SharedTexture combine(const Channels& channels) {
    if (channels == channels_of(channels.front().image)) {
        return channels.front().image;
    }
    scene::Texture packed{.width = 1, .height = 1};
    for (const ChannelSource& source : channels) {
        if (source.image) {
            packed.width = std::max(packed.width, source.image->width);
            packed.height = std::max(packed.height, source.image->height);
        }
    }
    packed.texels.assign(texel_bytes * packed.width * packed.height, one);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        if (channels.at(channel).image) {
            copy_channel(channels.at(channel), packed, channel);
        }
    }
    return std::make_shared<const scene::Texture>(std::move(packed));
}

} // namespace

Channels channels_of(const SharedTexture& image) {
    return {{{image, 0}, {image, 1}, {image, 2}, {image, alpha_channel}}};
}

bool has_transparency(const scene::Texture& image) {
    return !all_texels(image,
                       [](const std::uint8_t* texel) { return texel[alpha_channel] == one; });
}

bool is_grey(const scene::Texture& image) {
    // Compression tints grey a little; a normal map is far bluer than it is red.
    constexpr int most_tint = 32;
    return all_texels(image,
                      [](const std::uint8_t* texel) { return texel[2] - texel[0] <= most_tint; });
}

SharedTexture MtlTextures::image(const std::filesystem::path& mtl_file, const std::string& name) {
    if (name.empty()) {
        return nullptr;
    }
    const std::filesystem::path file = find_side_file(mtl_file, name, options_);
    SharedTexture& decoded = images_[file];
    if (!decoded) {
        decoded = std::make_shared<const scene::Texture>(
            naming(name, [&] { return decode_texture(read_file(file)); }));
    }
    return decoded;
}

std::uint32_t MtlTextures::pack(const Channels& channels) {
    const auto [entry, is_new] =
        indices_.try_emplace(channels, static_cast<std::uint32_t>(textures_.size()));
    if (is_new) {
        textures_.push_back(combine(channels));
    }
    return entry->second;
}

} // namespace luxel::io::obj
