#include "io/obj/mtl_textures.hpp"

#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/progress.hpp"
#include "io/side_files.hpp"
#include "io/texture_decoding.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_for_each.h>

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

/// Without its texels.
scene::Texture large_enough_for(const Channels& channels) {
    scene::Texture packed{.width = 1, .height = 1};
    for (const ChannelSource& source : channels) {
        if (source.image) {
            packed.width = std::max(packed.width, source.image->width);
            packed.height = std::max(packed.height, source.image->height);
        }
    }
    return packed;
}

SharedTexture combine(const Channels& channels) {
    if (channels == channels_of(channels.front().image)) {
        return channels.front().image;
    }
    scene::Texture packed = large_enough_for(channels);
    packed.texels.assign(texel_bytes * packed.width * packed.height, one);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        if (channels.at(channel).image) {
            copy_channel(channels.at(channel), packed, channel);
        }
    }
    return std::make_shared<const scene::Texture>(std::move(packed));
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

} // namespace

Channels channels_of(const SharedTexture& image) {
    return {{{image, 0}, {image, 1}, {image, 2}, {image, alpha_channel}}};
}

MtlTextures::MtlTextures(std::span<const StoredMaterial> materials, const LoadOptions& options) {
    struct Encoded {
        std::string subject;
        std::string bytes;
    };
    std::vector<Encoded> encoded;
    std::map<std::filesystem::path, std::size_t> numbers;
    std::uint64_t texels = 0;
    for (const StoredMaterial& material : materials) {
        const std::string library = material.library.filename();
        for (const auto& [keyword, map] : material.maps) {
            const std::string& name = map.file;
            const std::filesystem::path file =
                naming(library, [&] { return find_side_file(material.library, name, options); });
            const auto [entry, is_new] = numbers.try_emplace(file, encoded.size());
            image_of_[&map] = entry->second;
            if (is_new) {
                Encoded& image = encoded.emplace_back(Encoded{library + ": " + in_quotes(name)});
                naming(image.subject, [&] {
                    image.bytes = read_file(file, max_image_bytes);
                    check_texel_total(texels += count_texels(image.bytes));
                });
            }
        }
    }

    images_.resize(encoded.size());
    Progress progress(options, "decoding textures", encoded.size());
    tbb::parallel_for(std::size_t{0}, encoded.size(), [&](std::size_t index) {
        const auto texture = std::make_shared<const scene::Texture>(
            naming(encoded[index].subject, [&] { return decode_texture(encoded[index].bytes); }));
        images_[index] = {texture, has_transparency(*texture), is_grey(*texture)};
        progress.advance();
    });
}

MtlTextures::Image MtlTextures::image(const StoredMap* map) const {
    return map == nullptr ? Image() : images_[image_of_.at(map)];
}

std::uint32_t MtlTextures::pack(const Channels& channels) {
    const auto [entry, is_new] =
        indices_.try_emplace(channels, static_cast<std::uint32_t>(indices_.size()));
    if (is_new) {
        const scene::Texture packed = large_enough_for(channels);
        check_texel_total(packed_texels_ += std::uint64_t{packed.width} * packed.height);
    }
    return entry->second;
}

std::vector<SharedTexture> MtlTextures::build() const {
    std::vector<SharedTexture> textures(indices_.size());
    tbb::parallel_for_each(
        indices_, [&](const auto& entry) { textures[entry.second] = combine(entry.first); });
    return textures;
}

} // namespace luxel::io::obj
