#pragma once

#include "gpu/buffer.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <memory>

namespace luxel::gpu {

class Device;

/// What graphics pipelines draw into: four 32-bit words a pixel, and a 32-bit float depth that
/// starts at zero and keeps the greatest. They hold nothing from one Drawing to the next.
struct Attachments;

/// Throws a DeviceError if the device cannot rasterise, or not at this size.
[[nodiscard]] std::shared_ptr<const Attachments> create_attachments(Device& device,
                                                                    glm::uvec2 size);

/// Lists of triangles, of either winding, whose vertex shader fetches its own data.
struct Drawing {
    std::shared_ptr<const Attachments> attachments;
    /// The words of a pixel that nothing covers.
    glm::uvec4 background{0};
    /// 16 bits each.
    Buffer indices;
    /// Holds `command_count` of shared::DrawCommand, and may be null if that is zero.
    Buffer commands;
    std::uint32_t command_count = 0;
    /// Receives the pixels, row by row from the top.
    Buffer output;
};

} // namespace luxel::gpu
