#pragma once

#include "luxel/image.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace luxel {

enum class ImageFormat : std::uint8_t { png, exr, pfm };

/// By the extension, in any case. Throws an InputError for any other.
[[nodiscard]] ImageFormat image_format(const std::filesystem::path& file);

/// A picture within an EXR file.
struct ImageLayer {
    /// Empty for the main picture, and for its alpha, which is a layer with the one channel "A".
    std::string name;
    /// One letter for each of the image's channels, such as "RGB", "XYZ" or "Z".
    std::string channel_names = "RGB";
    Image image;
};

/// Text in an EXR file's header. A name has from 1 to 255 bytes, and is none of OpenEXR's own.
using ImageAttributes = std::map<std::string, std::string>;

// Each of these three returns a whole file's bytes, for `write_file` or OutputFiles.

/// Of three or four channels.
[[nodiscard]] std::string encode_png(const DisplayImage& image);
/// Of one or three channels.
[[nodiscard]] std::string encode_pfm(const Image& image);
/// As 32-bit floats, without loss. There must be a layer, and all must be one size.
[[nodiscard]] std::string encode_exr(std::span<const ImageLayer> layers,
                                     const ImageAttributes& attributes = {});

/// Reads linear values, without alpha. A PNG is taken as sRGB and gives three channels; the others
/// give one or three. `layer` picks one of an EXR's. Throws an InputError that names the file and
/// the cause.
[[nodiscard]] Image read_image(const std::filesystem::path& file, std::string_view layer = {});

/// All of an EXR file. `encode_exr` makes an equal file of it.
struct LayeredImage {
    /// In order of name. Channels are grouped as RGB or XYZ where they can be, and else stand
    /// alone.
    std::vector<ImageLayer> layers;
    ImageAttributes attributes;
};

/// Throws an InputError that names the file and the cause.
[[nodiscard]] LayeredImage read_exr(const std::filesystem::path& file);

} // namespace luxel
