#pragma once

#include "io/obj/library.hpp"
#include "luxel/scene.hpp"
#include "scene/texture.hpp"

#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace luxel::io::obj {

using SharedTexture = std::shared_ptr<const scene::Texture>;

/// Where one channel of a texture comes from. Without an image it is 1.
struct ChannelSource {
    SharedTexture image;
    std::size_t channel = 0;

    auto operator<=>(const ChannelSource&) const = default;
};

/// Red, green, blue and alpha.
using Channels = std::array<ChannelSource, 4>;
inline constexpr std::size_t alpha_channel = 3;

[[nodiscard]] Channels channels_of(const SharedTexture& image);

/// Makes glTF's packed textures from the separate images that MTL files name.
class MtlTextures {
public:
    struct Image {
        SharedTexture texture;
        bool has_transparency = false;
        bool is_grey = false;
    };

    /// Decodes each of the materials' files once, in parallel. Throws an InputError that names the
    /// MTL file and the image.
    MtlTextures(std::span<const StoredMaterial> materials, const LoadOptions& options);

    /// Of one of those materials' maps. Null has no texture.
    [[nodiscard]] Image image(const StoredMap* map) const;

    /// The index in `build()` of a texture with these channels, as large as their largest image.
    /// Throws an InputError past the limit of texels.
    [[nodiscard]] std::uint32_t pack(const Channels& channels);

    [[nodiscard]] std::vector<SharedTexture> build() const;

private:
    std::vector<Image> images_;
    std::map<const StoredMap*, std::size_t> image_of_;
    std::map<Channels, std::uint32_t> indices_;
    std::uint64_t packed_texels_ = 0;
};

} // namespace luxel::io::obj
