#include "image_filter.hpp"

#include "engine.hpp"

#include <fstream>

namespace engine {

ImageFilter::ImageFilter(VkDevice device, const std::filesystem::path& spirv, std::uint32_t inputs)
    : device_(device) {
    create_descriptors(inputs);
    create_pipeline(spirv);
}

ImageFilter::~ImageFilter() {
    vkDestroyPipeline(device_, pipeline_, nullptr);
    vkDestroyPipelineLayout(device_, layout_, nullptr);
    vkDestroyDescriptorPool(device_, pool_, nullptr);
    vkDestroyDescriptorSetLayout(device_, set_layout_, nullptr);
}

void ImageFilter::create_descriptors(std::uint32_t inputs) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (std::uint32_t binding = 0; binding <= inputs; ++binding) {
        const VkDescriptorType type =
            binding < inputs ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        bindings_.push_back({binding, type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
        sizes.push_back({type, 1});
    }
    const VkDescriptorSetLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = inputs + 1,
        .pBindings = bindings_.data()};
    check(vkCreateDescriptorSetLayout(device_, &layout, nullptr, &set_layout_));
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = inputs + 1,
                                          .pPoolSizes = sizes.data()};
    check(vkCreateDescriptorPool(device_, &pool, nullptr, &pool_));
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = pool_,
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &set_layout_};
    check(vkAllocateDescriptorSets(device_, &set, &set_));
}

void ImageFilter::create_pipeline(const std::filesystem::path& spirv) {
    const std::size_t bytes = std::filesystem::file_size(spirv);
    std::vector<std::uint32_t> words(bytes / sizeof(std::uint32_t));
    std::ifstream(spirv, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(bytes));
    const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = bytes,
                                        .pCode = words.data()};
    VkShaderModule shader = VK_NULL_HANDLE;
    check(vkCreateShaderModule(device_, &code, nullptr, &shader));

    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = &set_layout_};
    check(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_));
    const VkComputePipelineCreateInfo pipeline{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = shader,
                  .pName = "main"},
        .layout = layout_};
    check(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &pipeline, nullptr, &pipeline_));
    vkDestroyShaderModule(device_, shader, nullptr);
}

void ImageFilter::set_images(const std::vector<VkImageView>& views) const {
    for (const VkDescriptorSetLayoutBinding& slot : bindings_) {
        const VkDescriptorImageInfo image{.imageView = views.at(slot.binding),
                                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set_,
                                         .dstBinding = slot.binding,
                                         .descriptorCount = 1,
                                         .descriptorType = slot.descriptorType,
                                         .pImageInfo = &image};
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
}

void ImageFilter::record(VkCommandBuffer commands, VkExtent2D size) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0,
                            nullptr);
    vkCmdDispatch(commands, (size.width + 7) / 8, (size.height + 7) / 8, 1);
}

} // namespace engine
