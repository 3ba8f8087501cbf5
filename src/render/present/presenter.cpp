#include "render/present/presenter.hpp"

#include "core/require.hpp"
#include "gpu/host_image.hpp"
#include "luxel/error.hpp"
#include "render/present/present.h"
#include "render/tone_map.hpp"

#include <fmt/core.h>

namespace luxel::render {
namespace {

struct Encoding {
    std::uint32_t packing = 0;
    std::uint32_t bytes = 0;
    bool is_reversed = false;
};

Encoding encoding_of(VkFormat format) {
    switch (format) {
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_R8G8B8A8_SRGB:
        return {shared::packs_8_bits, 4};
    case VK_FORMAT_B8G8R8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_SRGB:
        return {shared::packs_8_bits, 4, true};
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32:
        return {shared::packs_10_bits, 4};
    case VK_FORMAT_A2R10G10B10_UNORM_PACK32:
        return {shared::packs_10_bits, 4, true};
    case VK_FORMAT_R16G16B16A16_SFLOAT:
        return {shared::packs_halves, 8};
    case VK_FORMAT_R32G32B32A32_SFLOAT:
        return {shared::packs_floats, 16};
    default:
        throw InputError(fmt::format(
            "cannot write an image of VkFormat {}; use RGBA or BGRA of 8 or 10 bits, or RGBA of "
            "16-bit or 32-bit floats",
            static_cast<int>(format)));
    }
}

std::uint32_t curve_of(const std::optional<ToneMap>& tone_map) {
    if (!tone_map) {
        return shared::curve_none;
    }
    return *tone_map == ToneMap::agx ? shared::curve_agx : shared::curve_aces;
}

} // namespace

void Presenter::present(gpu::Device& device, const Picture& picture, const vulkan::Target& target) {
    const Encoding encoding = encoding_of(target.format);
    const std::uint64_t count = std::uint64_t{target.size.width} * target.size.height;
    require(target.image != VK_NULL_HANDLE && count > 0, "the target has no image, or no pixels");
    require(target.final_layout != VK_IMAGE_LAYOUT_UNDEFINED &&
                target.final_layout != VK_IMAGE_LAYOUT_PREINITIALIZED,
            "the target's final layout is undefined or preinitialised");
    require(picture.tone_map || encoding.packing >= shared::packs_halves,
            "radiance needs an image of 16-bit or 32-bit floats");
    const float scale = exposure_scale(picture.exposure);

    const std::uint64_t bytes = count * encoding.bytes;
    if (!texels_ || texels_.size() < bytes) {
        texels_ = {};
        texels_ = device.create_buffer(bytes, {"the picture for the host's image"});
    }
    const gpu::Pipeline& pipeline = device.pipeline("present");
    device.submit([&](gpu::Commands& commands) {
        gpu::Pass pass = commands.pass("present", pipeline);
        pass.set("presentation",
                 shared::Presentation{.radiance = pass.read(picture.radiance),
                                      .texels = pass.write(texels_),
                                      .picture_size = picture.size,
                                      .target_size = {target.size.width, target.size.height},
                                      .scale = scale,
                                      .curve = curve_of(picture.tone_map),
                                      .packing = encoding.packing,
                                      .is_reversed = encoding.is_reversed});
        pass.launch(static_cast<std::uint32_t>(count));
        const gpu::ImageCopy copy{texels_, target.image, target.size};
        gpu::copy_to_images(commands, {&copy, 1}, target.final_layout);
        gpu::add_semaphores(commands, target.wait, target.signal);
    });
}

} // namespace luxel::render
