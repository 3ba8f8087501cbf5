#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace luxel::io::minecraft {

/// In the order of the data values that once chose them.
inline constexpr auto dyes = std::to_array<std::string_view>(
    {"white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray", "light_gray",
     "cyan", "purple", "blue", "brown", "green", "red", "black"});

[[nodiscard]] inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        parts.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
    }
    return parts;
}

} // namespace luxel::io::minecraft
