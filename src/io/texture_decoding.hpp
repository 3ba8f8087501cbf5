#pragma once

#include "scene/texture.hpp"

#include <cstdint>
#include <string_view>

namespace luxel::io {

/// Decodes PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM, whichever the bytes are. Sixteen-bit
/// channels become eight. Throws an InputError that leaves naming the image to the caller, also
/// when a side is above scene::max_texture_side.
[[nodiscard]] scene::Texture decode_texture(std::string_view bytes);

/// How many texels decode_texture would give, from the header alone. Throws as it does.
[[nodiscard]] std::uint64_t count_texels(std::string_view bytes);

/// Throws an InputError if those of one file are past the limit.
void check_texel_total(std::uint64_t texels);

} // namespace luxel::io
