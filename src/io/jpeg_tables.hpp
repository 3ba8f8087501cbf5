#pragma once

#include <bitset>
#include <cstddef>
#include <string_view>

namespace luxel::io {

/// Follows a JPEG file's Huffman tables. stb 2.27 takes on trust that a table has at most 256 codes
/// and is defined before a scan uses it, and otherwise leaves its buffers.
class JpegTables {
public:
    [[nodiscard]] static bool are_sound(std::string_view file) {
        JpegTables tables;
        for (std::size_t at = file.find('\xFF'); at < file.size(); at = file.find('\xFF', at)) {
            const std::size_t marker = byte(file, ++at);
            if (marker == end_of_image) {
                break;
            }
            // Padding, escaped data, restarts and the start of the image have no length.
            if (marker == 0xFF || marker < 0xC0 || (marker >= 0xD0 && marker < end_of_image)) {
                continue;
            }
            const std::size_t length = (256 * byte(file, at + 1)) + byte(file, at + 2);
            if (length < 2 || at + length >= file.size() ||
                !tables.take(marker, file.substr(at + 3, length - 2))) {
                return false;
            }
            at += 1 + length;
        }
        return true;
    }

private:
    static constexpr std::size_t progressive_frame = 0xC2;
    static constexpr std::size_t definition = 0xC4;
    static constexpr std::size_t end_of_image = 0xD9;
    static constexpr std::size_t scan = 0xDA;
    /// Added to the number of a table for AC coefficients.
    static constexpr std::size_t ac = 16;

    static std::size_t byte(std::string_view bytes, std::size_t at) {
        return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
    }

    bool take(std::size_t marker, std::string_view segment) {
        is_progressive_ |= marker == progressive_frame;
        return marker == definition ? define(segment) : marker != scan || can_decode(segment);
    }

    /// Each table is its number, how many codes have each of 16 lengths, and their values.
    bool define(std::string_view segment) {
        constexpr std::size_t header_size = 17;
        while (!segment.empty()) {
            std::size_t codes = 0;
            for (std::size_t length = 1; length < header_size; ++length) {
                codes += byte(segment, length);
            }
            if (codes > 256 || header_size + codes > segment.size()) {
                return false;
            }
            is_defined_.set(byte(segment, 0));
            segment.remove_prefix(header_size + codes);
        }
        return true;
    }

    [[nodiscard]] bool can_decode(std::string_view segment) const {
        const std::size_t end = 1 + (2 * byte(segment, 0));
        const bool has_dc = byte(segment, end) == 0;
        const bool refines = byte(segment, end + 2) >= 16;
        const bool needs_dc = !is_progressive_ || (has_dc && !refines);
        const bool needs_ac = !is_progressive_ || !has_dc;
        for (std::size_t at = 2; at < end; at += 2) {
            if ((needs_dc && !is_defined_[byte(segment, at) / 16]) ||
                (needs_ac && !is_defined_[ac + (byte(segment, at) % 16)])) {
                return false;
            }
        }
        return true;
    }

    std::bitset<256> is_defined_;
    bool is_progressive_ = false;
};

} // namespace luxel::io
