#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>

namespace luxel::gpu {

class Device;

/// Immutable images, and the descriptor set through which shaders index them.
struct TextureTable;

struct TextureImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    bool is_srgb = false;
    /// RGBA, top row first.
    std::span<const std::uint8_t> texels;
};

enum class Wrap : std::uint8_t { repeat, mirror, clamp };

/// One descriptor.
struct TextureView {
    std::uint32_t image = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;

    auto operator<=>(const TextureView&) const = default;
};

/// Waits for the device. Throws a DeviceError if that cannot index so many textures.
[[nodiscard]] std::shared_ptr<const TextureTable>
upload_textures(Device& device, std::span<const TextureImage> images,
                std::span<const TextureView> views);

} // namespace luxel::gpu
