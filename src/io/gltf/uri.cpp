#include "io/gltf/uri.hpp"

#include "io/input_file.hpp"
#include "io/side_files.hpp"
#include "luxel/error.hpp"

#include <array>
#include <cstdint>

namespace luxel::io::gltf {
namespace {

constexpr std::uint8_t ignored = 64;
constexpr std::uint8_t invalid = 65;

constexpr auto digit_values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(invalid);
    for (std::size_t value = 0; value < digits.size(); ++value) {
        values[digits[value]] = static_cast<std::uint8_t>(value);
    }
    for (const char filler : std::string_view("= \t\r\n")) {
        values[filler] = ignored;
    }
    return values;
}();

std::string decode_base64(std::string_view text) {
    std::string bytes((text.size() / 4 * 3) + 2, '\0');
    char* next = bytes.data();
    std::uint32_t bits = 0;
    std::uint32_t bit_count = 0;
    for (const unsigned char digit : text) {
        const std::uint8_t value = digit_values[digit];
        if (value == invalid) {
            throw InputError("the data URI is not valid base64");
        }
        if (value == ignored) {
            continue;
        }
        bits = (bits << 6U) | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            *next++ = static_cast<char>(bits >> bit_count);
        }
    }
    bytes.resize(next - bytes.data());
    return bytes;
}

std::string_view trimmed(std::string_view uri) {
    const auto is_blank = [](unsigned char letter) { return letter <= ' '; };
    while (!uri.empty() && is_blank(uri.front())) {
        uri.remove_prefix(1);
    }
    while (!uri.empty() && is_blank(uri.back())) {
        uri.remove_suffix(1);
    }
    return uri;
}

} // namespace

bool is_data_uri(std::string_view uri) {
    constexpr std::string_view scheme = "data:";
    return lowercase(trimmed(uri).substr(0, scheme.size())) == scheme;
}

std::string path_in_uri(std::string_view uri) {
    std::string path(trimmed(uri));
    std::erase_if(path,
                  [](char letter) { return letter == '\t' || letter == '\n' || letter == '\r'; });
    return path;
}

std::string decode_data_uri(std::string_view uri) {
    uri = trimmed(uri);
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) {
        throw InputError("the data URI has no comma");
    }
    const std::string_view content = uri.substr(comma + 1);
    if (!lowercase(uri.substr(0, comma)).ends_with(";base64")) {
        return percent_decoded(content);
    }
    return content.find('%') == std::string_view::npos ? decode_base64(content)
                                                       : decode_base64(percent_decoded(content));
}

} // namespace luxel::io::gltf
