#pragma once

#include <string_view>

// How Luxel signs its images, so that it can tell them from a texture or a sky.
namespace luxel::io {

/// The content of a PNG's tEXt chunk.
inline constexpr std::string_view png_mark{"Software\0Luxel", 14};

/// The name and the text of an EXR's attribute.
inline constexpr const char* exr_mark_name = "luxel:writer";
inline constexpr const char* exr_mark_text = "Luxel";

} // namespace luxel::io
