#pragma once

#include "io/gltf/document.hpp"
#include "scene/texture.hpp"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace luxel::io::gltf {

/// Collects the images that materials use, so that only those are decoded, and each once.
class Textures {
public:
    explicit Textures(const Document& document) : document_(&document) {}

    /// From a material's reference to a texture, all but the UV set; nothing when it has no image.
    /// With `glossiness`, the texture is a roughness map of one minus that times the image's alpha.
    [[nodiscard]] std::optional<scene::TextureUse> use(const JsonValue& info,
                                                       std::optional<float> glossiness = {});

    /// What the uses so far refer to. Decodes in parallel.
    [[nodiscard]] std::vector<std::shared_ptr<const scene::Texture>> decode() const;

private:
    const Document* document_;
    /// Texture indices, by image and then by glossiness.
    std::map<std::size_t, std::map<std::optional<float>, std::uint32_t>> indices_;
    std::uint32_t count_ = 0;
};

/// The n of the TEXCOORD_n that a material's reference to a texture reads.
[[nodiscard]] std::uint64_t uv_source_of(const JsonValue& info);

} // namespace luxel::io::gltf
