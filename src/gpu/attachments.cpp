#include "gpu/attachments.hpp"

#include "gpu/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace luxel::gpu {
namespace {

using Aspect = vk::ImageAspectFlagBits;
using Layout = vk::ImageLayout;
using Usage = vk::ImageUsageFlagBits;
using VulkanStage = vk::PipelineStageFlagBits2;
using VulkanAccess = vk::AccessFlagBits2;

constexpr std::uint64_t pixel_bytes = sizeof(glm::uvec4);
constexpr std::string_view purpose = "the rasteriser's attachments";

vk::ImageSubresourceRange whole(Aspect aspect) {
    return {aspect, 0, 1, 0, 1};
}

/// Waits for the last drawing and its copy, and discards what they left.
vk::ImageMemoryBarrier2 before_drawing(const ImageAllocation& attachment, Aspect aspect) {
    return {.srcStageMask = VulkanStage::eAllGraphics | VulkanStage::eAllTransfer,
            .srcAccessMask = VulkanAccess::eMemoryWrite,
            .dstStageMask = VulkanStage::eAllGraphics,
            .dstAccessMask = VulkanAccess::eMemoryRead | VulkanAccess::eMemoryWrite,
            .oldLayout = Layout::eUndefined,
            .newLayout = Layout::eAttachmentOptimal,
            .image = *attachment.image,
            .subresourceRange = whole(aspect)};
}

vk::ImageMemoryBarrier2 before_copying(const ImageAllocation& color) {
    return {.srcStageMask = VulkanStage::eColorAttachmentOutput,
            .srcAccessMask = VulkanAccess::eColorAttachmentWrite,
            .dstStageMask = VulkanStage::eAllTransfer,
            .dstAccessMask = VulkanAccess::eTransferRead,
            .oldLayout = Layout::eAttachmentOptimal,
            .newLayout = Layout::eTransferSrcOptimal,
            .image = *color.image,
            .subresourceRange = whole(Aspect::eColor)};
}

vk::RenderingAttachmentInfo cleared(const ImageAllocation& attachment, const vk::ClearValue& value,
                                    vk::AttachmentStoreOp store) {
    return {.imageView = *attachment.view,
            .imageLayout = Layout::eAttachmentOptimal,
            .loadOp = vk::AttachmentLoadOp::eClear,
            .storeOp = store,
            .clearValue = value};
}

} // namespace

Attachments::Attachments(std::shared_ptr<Context> owner, vk::Extent2D extent)
    : context(std::move(owner)), size(extent),
      color(*context, {purpose, size, color_format, Usage::eColorAttachment | Usage::eTransferSrc}),
      depth(*context, {purpose, size, depth_format, Usage::eDepthStencilAttachment}) {}

void Attachments::render(const vk::raii::CommandBuffer& commands, const glm::uvec4& background,
                         const std::function<void()>& draw) const {
    const std::array discards{before_drawing(color, Aspect::eColor),
                              before_drawing(depth, Aspect::eDepth)};
    commands.pipelineBarrier2(vk::DependencyInfo{}.setImageMemoryBarriers(discards));

    const std::array words{background.x, background.y, background.z, background.w};
    const auto color_target =
        cleared(color, vk::ClearValue{}.setColor(vk::ClearColorValue{}.setUint32(words)),
                vk::AttachmentStoreOp::eStore);
    const auto depth_target = cleared(depth, vk::ClearValue{}.setDepthStencil({.depth = 0.0F}),
                                      vk::AttachmentStoreOp::eDontCare);
    const vk::Rect2D area{.extent = size};
    commands.beginRendering(
        vk::RenderingInfo{.renderArea = area, .layerCount = 1, .pDepthAttachment = &depth_target}
            .setColorAttachments(color_target));
    commands.setViewport(0, vk::Viewport{.width = static_cast<float>(size.width),
                                         .height = static_cast<float>(size.height),
                                         .maxDepth = 1.0F});
    commands.setScissor(0, area);
    draw();
    commands.endRendering();

    const auto finish = before_copying(color);
    commands.pipelineBarrier2(vk::DependencyInfo{}.setImageMemoryBarriers(finish));
}

void Attachments::copy_color(const vk::raii::CommandBuffer& commands,
                             const Allocation& target) const {
    if (target.size < pixel_bytes * size.width * size.height) {
        throw std::logic_error("a drawing's output is smaller than its attachments");
    }
    commands.copyImageToBuffer(*color.image, Layout::eTransferSrcOptimal, *target.buffer,
                               vk::BufferImageCopy{.imageSubresource = {Aspect::eColor, 0, 0, 1},
                                                   .imageExtent = {size.width, size.height, 1}});
}

std::shared_ptr<const Attachments> create_attachments(Device& device, glm::uvec2 size) {
    const Capabilities& capabilities = device.context()->capabilities;
    if (!device.info().can_rasterise) {
        throw DeviceError(fmt::format("{} cannot rasterise, since it lacks {}; primary visibility "
                                      "by rays runs on any device",
                                      device.info().name, capabilities.missing_for_rasterising));
    }
    const vk::PhysicalDeviceLimits& limits = capabilities.properties.limits;
    const glm::uvec2 most{std::min(limits.maxFramebufferWidth, limits.maxImageDimension2D),
                          std::min(limits.maxFramebufferHeight, limits.maxImageDimension2D)};
    if (size.x > most.x || size.y > most.y) {
        throw DeviceError(fmt::format(
            "{} rasterises at most {}x{} pixels; primary visibility by rays takes any size",
            device.info().name, most.x, most.y));
    }
    return translating_errors([&] {
        return std::make_shared<const Attachments>(device.context(), vk::Extent2D{size.x, size.y});
    });
}

} // namespace luxel::gpu
