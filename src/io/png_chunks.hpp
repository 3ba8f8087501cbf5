#pragma once

#include "io/byte_reader.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace luxel::io {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// What a PNG file claims, for the limits that are checked before stb reads it. A file of another
/// kind, or without a header, has no pixels.
struct PngChunks {
    explicit PngChunks(std::string_view file) {
        constexpr std::size_t frame_size = 12;
        constexpr std::size_t header_size = 13;
        std::string_view rest =
            file.starts_with(png_signature) ? file.substr(png_signature.size()) : "";
        while (rest.size() >= frame_size) {
            const std::string_view type = rest.substr(4, 4);
            const std::string_view content = rest.substr(8, big_endian(rest.substr(0, 4)));
            if (type == "IHDR" && content.size() == header_size && width == 0) {
                read_header(content);
            } else if (type == "IDAT") {
                data.push_back(content);
            } else if (type == "IEND") {
                break;
            }
            rest.remove_prefix(std::min(frame_size + content.size(), rest.size()));
        }
    }

    /// The most that the data needs once inflated. Interlacing stores a row in up to four parts,
    /// each with a byte for its filter and one that is part full.
    [[nodiscard]] std::uint64_t inflated_size() const {
        return height * ((std::uint64_t{width} * bits_per_pixel / 8) + 8);
    }

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t bits_per_pixel = 0;
    /// The pieces of one zlib stream.
    std::vector<std::string_view> data;

private:
    void read_header(std::string_view header) {
        constexpr std::array<std::uint32_t, 8> channels_by_color_type{1, 0, 3, 1, 2, 0, 4, 0};
        width = static_cast<std::uint32_t>(big_endian(header.substr(0, 4)));
        height = static_cast<std::uint32_t>(big_endian(header.substr(4, 4)));
        bits_per_pixel = static_cast<std::uint8_t>(header[8]) *
                         channels_by_color_type[static_cast<std::uint8_t>(header[9]) % 8];
    }
};

} // namespace luxel::io
