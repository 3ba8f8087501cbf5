#pragma once

#include "io/json_value.hpp"

#include <string>
#include <string_view>

namespace luxel::io::gltf {

inline constexpr std::uint64_t max_meshopt_stride = 256;

/// Decodes and unfilters a buffer view, given its EXT_ or KHR_meshopt_compression object.
[[nodiscard]] std::string decompress_meshopt(const JsonValue& compression, std::string_view packed);

} // namespace luxel::io::gltf
