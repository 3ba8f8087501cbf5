#include "luxel/image_file.hpp"

#include "io/image_decoders.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "luxel/error.hpp"
#include "luxel/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace luxel {

void io::check_image_size(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > max_image_side) {
        throw InputError(fmt::format("its size is {}x{}, but each side must be from 1 to {}", width,
                                     height, max_image_side));
    }
}

ImageFormat image_format(const std::filesystem::path& file) {
    const std::string extension = io::lowercase_extension(file);
    if (extension == ".png") {
        return ImageFormat::png;
    }
    if (extension == ".exr") {
        return ImageFormat::exr;
    }
    if (extension == ".pfm") {
        return ImageFormat::pfm;
    }
    throw InputError(
        fmt::format("{}: an image's name must end in .png, .exr or .pfm", file.string()));
}

Image read_image(const std::filesystem::path& file, std::string_view layer) {
    const ImageFormat format = image_format(file);
    try {
        const std::string bytes =
            io::read_file(file, format == ImageFormat::png ? io::max_image_bytes : UINT64_MAX);
        if (format == ImageFormat::exr) {
            return io::decode_exr(bytes, layer);
        }
        if (!layer.empty()) {
            throw InputError("only an EXR file has layers");
        }
        return format == ImageFormat::png ? io::decode_png(bytes) : io::decode_pfm(bytes);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace luxel
