#include "gpu/graphics_pipeline.hpp"

#include "gpu/capabilities.hpp"

#include <array>

namespace luxel::gpu {

vk::raii::Pipeline
create_graphics_pipeline(const vk::raii::Device& device,
                         std::span<const vk::PipelineShaderStageCreateInfo> stages,
                         vk::PipelineLayout layout, const vk::raii::PipelineCache& cache) {
    const vk::PipelineVertexInputStateCreateInfo no_inputs;
    const vk::PipelineInputAssemblyStateCreateInfo assembly{
        .topology = vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo rasterisation{.lineWidth = 1.0F};
    const vk::PipelineMultisampleStateCreateInfo one_sample;
    const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable = VK_TRUE,
                                                        .depthWriteEnable = VK_TRUE,
                                                        .depthCompareOp = vk::CompareOp::eGreater};
    using Channel = vk::ColorComponentFlagBits;
    const vk::PipelineColorBlendAttachmentState overwrite{
        .colorWriteMask = Channel::eR | Channel::eG | Channel::eB | Channel::eA};
    const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(overwrite);
    constexpr std::array sized_later{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const auto dynamic = vk::PipelineDynamicStateCreateInfo{}.setDynamicStates(sized_later);
    const auto formats = vk::PipelineRenderingCreateInfo{.depthAttachmentFormat = depth_format}
                             .setColorAttachmentFormats(color_format);
    return device.createGraphicsPipeline(cache,
                                         {.pNext = &formats,
                                          .stageCount = static_cast<std::uint32_t>(stages.size()),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &no_inputs,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &rasterisation,
                                          .pMultisampleState = &one_sample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout});
}

} // namespace luxel::gpu
