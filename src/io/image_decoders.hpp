#pragma once

#include "luxel/image.hpp"

#include <cstdint>
#include <string>
#include <string_view>

/// These throw an InputError that gives the cause, and leave naming the file to the caller.
namespace luxel::io {

[[nodiscard]] Image decode_png(std::string_view bytes);
[[nodiscard]] Image decode_hdr(std::string_view bytes);
[[nodiscard]] Image decode_pfm(std::string_view bytes);
[[nodiscard]] Image decode_exr(const std::string& bytes, std::string_view layer);

/// Refuses a header's size before anything is allocated for it.
void check_image_size(std::int64_t width, std::int64_t height);

} // namespace luxel::io
