#include "luxel/sky_file.hpp"

#include "core/light_limits.hpp"
#include "io/error_context.hpp"
#include "io/image_decoders.hpp"
#include "io/input_file.hpp"
#include "luxel/image_file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel {
namespace {

Image read_radiance(const std::filesystem::path& file) {
    const std::string extension = io::lowercase_extension(file);
    if (extension == ".hdr") {
        return io::naming(file, [&] { return io::decode_hdr(io::read_file(file)); });
    }
    if (extension == ".exr" || extension == ".pfm") {
        return read_image(file);
    }
    throw InputError(fmt::format("{}: a sky's name must end in .hdr, .exr or .pfm", file.string()));
}

Image as_rgb(Image image) {
    constexpr std::uint32_t channels = 3;
    if (image.channels == channels) {
        return image;
    }
    Image rgb(image.width, image.height, channels);
    for (std::size_t index = 0; index < rgb.values.size(); ++index) {
        rgb.values[index] = image.values[index / channels];
    }
    return rgb;
}

/// Returns how many values were changed. Infinity is mostly a sun that overflowed a half float.
std::size_t repair(std::vector<float>& values) {
    const auto is_sound = [](float value) { return value >= 0.0F && value <= brightest_light; };
    float brightest = 0.0F;
    for (const float value : values) {
        brightest = is_sound(value) ? std::max(brightest, value) : brightest;
    }
    std::size_t changed = 0;
    for (float& value : values) {
        if (!is_sound(value)) {
            value = value > 0.0F ? brightest : 0.0F;
            ++changed;
        }
    }
    return changed;
}

} // namespace

Sky read_sky(const std::filesystem::path& file) {
    Image image = as_rgb(read_radiance(file));
    const io::WarningSubject subject(file.string());
    if (const std::size_t changed = repair(image.values); changed > 0) {
        io::warn(fmt::format("{} negative, infinite or NaN values were replaced", changed));
    }
    if (image.width != 2 * image.height) {
        io::warn(fmt::format("a sky is twice as wide as high; this one, {}x{}, is stretched to fit",
                             image.width, image.height));
    }
    return {.model = SkyModel::image, .image = std::make_shared<const Image>(std::move(image))};
}

} // namespace luxel
