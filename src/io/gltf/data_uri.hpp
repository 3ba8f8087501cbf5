#pragma once

#include <string>
#include <string_view>

namespace luxel::io::gltf {

[[nodiscard]] inline bool is_data_uri(std::string_view uri) {
    return uri.starts_with("data:");
}

/// The bytes that a data URI holds. Throws an InputError when it is malformed.
[[nodiscard]] std::string decode_data_uri(std::string_view uri);

} // namespace luxel::io::gltf
