#pragma once

#include "luxel/error.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace luxel::view {

/// What the viewer asks of a surface.
struct SwapchainPlan {
    static constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

    glm::uvec2 size{0};
    std::uint32_t image_count = 0;
    VkSurfaceTransformFlagBitsKHR transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    VkCompositeAlphaFlagBitsKHR alpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
};

/// None while the surface has no area. Throws a DeviceError if it will never do.
[[nodiscard]] inline std::optional<SwapchainPlan>
plan_swapchain(const VkSurfaceCapabilitiesKHR& offer, const glm::uvec2& window_pixels) {
    if ((offer.supportedUsageFlags & SwapchainPlan::usage) != SwapchainPlan::usage) {
        throw DeviceError("this driver cannot copy pictures to a window; pick another with "
                          "--device, or use `luxel render`");
    }
    const auto size_of = [](const VkExtent2D& extent) {
        return glm::uvec2(extent.width, extent.height);
    };
    // On Wayland, the swapchain gives the surface its size.
    const glm::uvec2 wanted =
        offer.currentExtent.width == UINT32_MAX ? window_pixels : size_of(offer.currentExtent);
    const glm::uvec2 size =
        glm::clamp(wanted, size_of(offer.minImageExtent), size_of(offer.maxImageExtent));
    if (size.x == 0 || size.y == 0) {
        return std::nullopt;
    }
    // The first of each kind is the plainest: the picture is not turned, and its alpha is 1.
    const auto first_of = [](VkFlags flags) { return flags & (~flags + 1U); };
    return SwapchainPlan{
        .size = size,
        .image_count = std::min(offer.minImageCount + 1,
                                offer.maxImageCount == 0 ? UINT32_MAX : offer.maxImageCount),
        .transform =
            static_cast<VkSurfaceTransformFlagBitsKHR>(first_of(offer.supportedTransforms)),
        .alpha = static_cast<VkCompositeAlphaFlagBitsKHR>(first_of(offer.supportedCompositeAlpha))};
}

} // namespace luxel::view
