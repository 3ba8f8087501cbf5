#pragma once

// What KHR_meshopt_compression adds to EXT_meshopt_compression. Debian 12's meshoptimizer, 0.18, is
// older than both additions.

#include <cstdint>
#include <span>

namespace luxel::io::gltf {

/// The first byte of a version 1 attribute stream.
inline constexpr std::uint8_t meshopt_v1_header = 0xa1;

/// Has the contract of meshopt_decodeVertexBuffer: `stride` is a multiple of 4 up to 256, and the
/// result is 0 unless the stream is damaged.
[[nodiscard]] int decode_attributes_v1(void* destination, std::size_t count, std::size_t stride,
                                       const std::uint8_t* stream, std::size_t stream_size);

/// The COLOR filter: from YCoCg and alpha to RGBA, in elements of 4 or 8 bytes.
void unfilter_colors(std::span<char> elements, std::size_t stride);

} // namespace luxel::io::gltf
