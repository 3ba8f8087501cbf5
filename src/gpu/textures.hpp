#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace luxel::gpu {

class Device;

/// Immutable images, and the descriptor set through which shaders index them.
struct TextureTable;

struct TextureImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    bool is_srgb = false;
    /// RGBA, top row first: the image itself, then any mip levels, each half the size of the last.
    std::vector<std::span<const std::uint8_t>> levels;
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
