#pragma once

#include <string>
#include <string_view>

// As glTF recommends, blanks and control characters around a URI are ignored, and so are tabs and
// line breaks in it.

namespace luxel::io::gltf {

[[nodiscard]] bool is_data_uri(std::string_view uri);

/// Of any other URI, for `find_side_file`.
[[nodiscard]] std::string path_in_uri(std::string_view uri);

/// The bytes that a data URI holds. Throws an InputError when it is malformed.
[[nodiscard]] std::string decode_data_uri(std::string_view uri);

} // namespace luxel::io::gltf
