#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace luxel::io {

/// How many bytes the pieces of a zlib stream (RFC 1950 and 1951) give, up to its end or its first
/// damage. It makes none of them, so its time goes by the stream's size and not by theirs.
[[nodiscard]] std::uint64_t inflated_size(std::span<const std::string_view> pieces);

} // namespace luxel::io
