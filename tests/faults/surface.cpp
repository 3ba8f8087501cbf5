// A surface whose offer changes, as it may when the window moves to another display.

#include "faults/chain.hpp"
#include "faults/faults.hpp"

#include <cstdint>
#include <vector>

namespace luxel::faults {
namespace {

/// What an X server of 24 bits really takes.
constexpr VkFormat real_format = VK_FORMAT_B8G8R8A8_UNORM;

bool has_changed() {
    return settings().changes_surface && settings().presents.has_struck();
}

VkFormat shown_format() {
    return has_changed() ? real_format : VK_FORMAT_R8G8B8A8_UNORM;
}

VkResult list_formats(VkPhysicalDevice physical, VkSurfaceKHR surface, std::uint32_t* count,
                      VkSurfaceFormatKHR* formats) {
    if (!settings().changes_surface) {
        return LUXEL_NEXT(vkGetPhysicalDeviceSurfaceFormatsKHR, physical, surface, count, formats);
    }
    std::vector<VkSurfaceFormatKHR> offers;
    for (const VkFormat format : {static_cast<VkFormat>(settings().weak_format), shown_format()}) {
        if (format != VK_FORMAT_UNDEFINED) {
            offers.push_back({format, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR});
        }
    }
    return enumerate(offers, count, formats);
}

VkResult list_modes(VkPhysicalDevice physical, VkSurfaceKHR surface, std::uint32_t* count,
                    VkPresentModeKHR* modes) {
    return has_changed() ? enumerate({VK_PRESENT_MODE_FIFO_KHR}, count, modes)
                         : LUXEL_NEXT(vkGetPhysicalDeviceSurfacePresentModesKHR, physical, surface,
                                      count, modes);
}

/// The validation layer would go by the last offer that was asked for, so this does the refusing.
VkResult create_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                          const VkAllocationCallbacks* allocator, VkSwapchainKHR* swapchain) {
    VkSwapchainCreateInfoKHR translated = *info;
    if (settings().changes_surface) {
        if (info->imageFormat != shown_format() ||
            (has_changed() && info->presentMode != VK_PRESENT_MODE_FIFO_KHR)) {
            return VK_ERROR_INITIALIZATION_FAILED;
        }
        translated.imageFormat = real_format;
    }
    return LUXEL_NEXT(vkCreateSwapchainKHR, device, &translated, allocator, swapchain);
}

} // namespace

Hooks surface_hooks() {
    return {LUXEL_HOOK(vkGetPhysicalDeviceSurfaceFormatsKHR, list_formats),
            LUXEL_HOOK(vkGetPhysicalDeviceSurfacePresentModesKHR, list_modes),
            LUXEL_HOOK(vkCreateSwapchainKHR, create_swapchain)};
}

} // namespace luxel::faults
