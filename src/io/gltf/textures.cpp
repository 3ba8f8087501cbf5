#include "io/gltf/textures.hpp"

#include "io/error_context.hpp"
#include "io/gltf/uri.hpp"
#include "io/limits.hpp"
#include "io/progress.hpp"
#include "io/texture_decoding.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for_each.h>

#include <cmath>

namespace luxel::io::gltf {
namespace {

JsonValue transform_of(const JsonValue& info) {
    return info["extensions"]["KHR_texture_transform"];
}

glm::mat3x2 matrix_of(const JsonValue& transform) {
    const glm::vec2 scale = transform["scale"].vector(glm::vec2(1.0F));
    const double rotation = transform["rotation"].number(0.0);
    const glm::vec2 turn(std::cos(rotation), std::sin(rotation));
    return {scale.x * glm::vec2(turn.x, -turn.y), scale.y * glm::vec2(turn.y, turn.x),
            transform["offset"].vector(glm::vec2(0.0F))};
}

scene::Wrap wrap_of(const JsonValue& mode) {
    constexpr std::uint64_t repeat = 10497;
    constexpr std::uint64_t clamp_to_edge = 33071;
    constexpr std::uint64_t mirrored_repeat = 33648;
    switch (mode.whole(repeat)) {
    case repeat:
        return scene::Wrap::repeat;
    case clamp_to_edge:
        return scene::Wrap::clamp;
    case mirrored_repeat:
        return scene::Wrap::mirror;
    default:
        mode.fail(fmt::format("{} is not a wrap mode", mode.whole()));
    }
}

scene::Texture roughness_map(scene::Texture texture, float glossiness) {
    constexpr std::size_t green = 1;
    constexpr std::size_t alpha = 3;
    for (std::size_t texel = 0; texel < texture.texels.size(); texel += 4) {
        texture.texels[texel + green] = static_cast<std::uint8_t>(
            std::lround(255.0F - (glossiness * static_cast<float>(texture.texels[texel + alpha]))));
    }
    return texture;
}

/// An image as the file stores it.
class EncodedImage {
public:
    EncodedImage(const Document& document, std::size_t index)
        : json_(document["images"].item(index)),
          bytes_(json_["bufferView"] ? document.view_bytes(json_["bufferView"])
                                     : document.uri_bytes(json_["uri"], max_image_bytes)) {}

    /// Calls `reader` with the bytes, and names the image in any InputError that it throws.
    template <typename Reader> auto read(Reader reader) const {
        const std::string_view uri = json_["uri"].text("");
        const std::string_view name =
            uri.empty() || is_data_uri(uri) ? json_["name"].text("") : uri;
        return naming(name.empty() ? json_.path() : json_.path() + " " + in_quotes(name),
                      [&] { return reader(bytes_); });
    }

private:
    JsonValue json_;
    std::string_view bytes_;
};

} // namespace

std::uint64_t uv_source_of(const JsonValue& info) {
    return transform_of(info)["texCoord"].whole(info["texCoord"].whole(0));
}

std::optional<scene::TextureUse> Textures::use(const JsonValue& info,
                                               std::optional<float> glossiness) {
    const JsonValue texture = document_->follow(info["index"], "textures");
    const JsonValue webp = texture["extensions"]["EXT_texture_webp"]["source"];
    const JsonValue source = webp ? webp : texture["source"];
    if (!source) {
        if (const std::vector<std::string> names = texture["extensions"].keys(); !names.empty()) {
            texture.fail(fmt::format("needs the extension {}, which is not supported",
                                     in_quotes(names.front())));
        }
        return std::nullopt;
    }
    const auto [entry, added] =
        indices_[index_in((*document_)["images"], source)].try_emplace(glossiness, count_);
    count_ += added ? 1 : 0;

    scene::TextureUse result{.texture = entry->second, .transform = matrix_of(transform_of(info))};
    if (texture["sampler"]) {
        constexpr std::uint64_t nearest = 9728;
        const JsonValue sampler = document_->follow(texture["sampler"], "samplers");
        result.wrap_u = wrap_of(sampler["wrapS"]);
        result.wrap_v = wrap_of(sampler["wrapT"]);
        result.nearest = sampler["magFilter"].whole(0) == nearest;
    }
    return result;
}

std::vector<std::shared_ptr<const scene::Texture>> Textures::decode() const {
    std::map<std::size_t, EncodedImage> images;
    std::uint64_t texels = 0;
    for (const auto& [image, variants] : indices_) {
        texels += images.try_emplace(image, *document_, image).first->second.read(count_texels) *
                  variants.size();
        check_texel_total(texels);
    }

    std::vector<std::shared_ptr<const scene::Texture>> textures(count_);
    Progress progress(document_->options(), "decoding textures", images.size());
    tbb::parallel_for_each(images, [&](const auto& image) {
        const auto decoded =
            std::make_shared<const scene::Texture>(image.second.read(decode_texture));
        for (const auto& [glossiness, index] : indices_.at(image.first)) {
            textures[index] =
                glossiness
                    ? std::make_shared<const scene::Texture>(roughness_map(*decoded, *glossiness))
                    : decoded;
        }
        progress.advance();
    });
    return textures;
}

} // namespace luxel::io::gltf
