#pragma once

#include "luxel/scene.hpp"
#include "scene/texture.hpp"

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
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
[[nodiscard]] bool has_transparency(const scene::Texture& image);
[[nodiscard]] bool is_grey(const scene::Texture& image);

/// Makes glTF's packed textures from the separate images that MTL files name.
class MtlTextures {
public:
    explicit MtlTextures(LoadOptions options) : options_(std::move(options)) {}

    /// Decodes each file once. Null for an empty name.
    [[nodiscard]] SharedTexture image(const std::filesystem::path& mtl_file,
                                      const std::string& name);

    /// The index in `all()` of a texture with these channels, as large as their largest image.
    [[nodiscard]] std::uint32_t pack(const Channels& channels);

    [[nodiscard]] const std::vector<SharedTexture>& all() const { return textures_; }

private:
    LoadOptions options_;
    std::map<std::filesystem::path, SharedTexture> images_;
    std::map<Channels, std::uint32_t> indices_;
    std::vector<SharedTexture> textures_;
};

} // namespace luxel::io::obj
