#pragma once

#include <span>
#include <string_view>

namespace luxel::io::scene_file {

/// The one of `known`, which is not empty, that the fewest edits make of `word`, ignoring case. One
/// that holds `word`, or that `word` holds, comes first.
[[nodiscard]] std::string_view nearest_word(std::string_view word,
                                            std::span<const std::string_view> known);

} // namespace luxel::io::scene_file
