#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace engine {

/// A compute shader in groups of 8 by 8, whose bindings are sampled images and then a storage
/// image.
class ImageFilter {
public:
    ImageFilter(VkDevice device, const std::filesystem::path& spirv, std::uint32_t inputs);
    ImageFilter(const ImageFilter&) = delete;
    ImageFilter& operator=(const ImageFilter&) = delete;
    ~ImageFilter();

    /// In VK_IMAGE_LAYOUT_GENERAL. No pending work may be using the filter.
    void set_images(const std::vector<VkImageView>& views) const;
    void record(VkCommandBuffer commands, VkExtent2D size) const;

private:
    void create_descriptors(std::uint32_t inputs);
    void create_pipeline(const std::filesystem::path& spirv);

    VkDevice device_;
    std::vector<VkDescriptorSetLayoutBinding> bindings_;
    VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
    VkDescriptorPool pool_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
};

} // namespace engine
