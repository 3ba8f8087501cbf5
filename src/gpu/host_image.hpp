#pragma once

#include "gpu/device.hpp"
#include "luxel/vulkan.hpp"

// Images that a host uses in ways that Luxel cannot know. So whatever touches them here follows all
// earlier commands, and precedes all later ones.
namespace luxel::gpu {

/// One that Luxel owns.
struct LentImage {
    vulkan::FrameImage handles;
    std::shared_ptr<const void> owner;
};

[[nodiscard]] LentImage create_lent_image(Device& device, VkFormat format, VkExtent2D size);

struct ImageCopy {
    /// Tightly packed.
    Buffer texels;
    VkImage image = VK_NULL_HANDLE;
    VkExtent2D size{};
    /// Null for a host's own image.
    std::shared_ptr<const void> owner;
};

void copy_to_images(Commands& commands, std::span<const ImageCopy> copies,
                    VkImageLayout final_layout);

/// Lets `record` fill the image anew, in VK_IMAGE_LAYOUT_GENERAL, as the timed pass `name`. The
/// buffer then gets its texels.
void fill_by_host(Commands& commands, const std::string& name, const ImageCopy& result,
                  const std::function<void(VkCommandBuffer)>& record);

/// The submission's copies wait for `wait`.
void add_semaphores(Commands& commands, std::span<const vulkan::Semaphore> wait,
                    std::span<const vulkan::Semaphore> signal);

} // namespace luxel::gpu
