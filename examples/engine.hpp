#pragma once

#include <luxel/vulkan.hpp>

#include <cstdint>
#include <vector>

// The Vulkan plumbing that a real engine has already.
namespace engine {

/// Throws unless `result` is VK_SUCCESS.
void check(VkResult result);

/// An image that can be copied into, and read back.
class Image {
public:
    Image(const luxel::vulkan::Handles& gpu, VkFormat format, VkExtent2D size);
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image();

    [[nodiscard]] VkImage handle() const { return image_; }

private:
    VkDevice device_;
    VkImage image_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
};

/// The bytes of an image in VK_IMAGE_LAYOUT_GENERAL, once the queue's earlier work is done.
[[nodiscard]] std::vector<std::uint8_t> read(const luxel::vulkan::Handles& gpu, VkImage image,
                                             VkExtent2D size, std::uint32_t texel_bytes);

[[nodiscard]] VkDevice create_device(luxel::vulkan::DevicePlan plan);
[[nodiscard]] VkSemaphore create_timeline_semaphore(VkDevice device);

} // namespace engine
