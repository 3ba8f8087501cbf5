#include "io/image_decoders.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace luxel::io {
namespace {

/// Feeds stb, which does not notice a file that is cut short.
struct Source {
    std::string_view rest;
    bool ran_out = false;

    static int read(void* self, char* buffer, int size) {
        Source& source = *static_cast<Source*>(self);
        if (source.rest.empty()) {
            // Left with nothing, stb reads runs of no length for ever. Newlines end all its loops.
            source.ran_out = true;
            std::fill_n(buffer, size, '\n');
            return size;
        }
        const std::size_t copied = source.rest.copy(buffer, size);
        source.rest.remove_prefix(copied);
        return static_cast<int>(copied);
    }
    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<Source*>(self)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }
    static int is_at_end(void* self) { return static_cast<Source*>(self)->rest.empty() ? 1 : 0; }
};

constexpr stbi_io_callbacks callbacks{Source::read, Source::skip, Source::is_at_end};

} // namespace

Image decode_hdr(std::string_view bytes) {
    constexpr int channels = 3;
    // Runs of 127 texels take two bytes for each of four channels.
    constexpr std::size_t most_texels_per_byte = 16;
    int width = 0;
    int height = 0;
    Source header{bytes};
    if (!bytes.starts_with("#?") ||
        stbi_info_from_callbacks(&callbacks, &header, &width, &height, nullptr) == 0) {
        throw InputError("not a Radiance RGBE image with its rows from top to bottom");
    }
    check_image_size(width, height);
    if (static_cast<std::size_t>(width) * height > most_texels_per_byte * bytes.size()) {
        throw InputError("the HDR file is cut short");
    }

    Source source{bytes};
    const std::unique_ptr<float, decltype(&stbi_image_free)> values(
        stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, nullptr, channels),
        stbi_image_free);
    if (source.ran_out) {
        throw InputError("the HDR file is cut short");
    }
    if (!values) {
        throw InputError(fmt::format("not a sound HDR file: {}", stbi_failure_reason()));
    }
    Image image(width, height, channels);
    std::copy_n(values.get(), image.values.size(), image.values.begin());
    return image;
}

} // namespace luxel::io
