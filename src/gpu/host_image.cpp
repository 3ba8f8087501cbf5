#include "gpu/host_image.hpp"

#include "gpu/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace luxel::gpu {
namespace {

using Layout = vk::ImageLayout;

struct OwnedImage {
    OwnedImage(std::shared_ptr<Context> owner, const ImageInfo& info)
        : context(std::move(owner)), allocation(*context, info) {}

    std::shared_ptr<Context> context;
    ImageAllocation allocation;
};

void change_layouts(const vk::raii::CommandBuffer& commands, std::span<const ImageCopy> copies,
                    Layout from, Layout to) {
    std::vector<vk::Image> images;
    std::ranges::transform(copies, std::back_inserter(images), &ImageCopy::image);
    record_layout_change(commands, images, 1, from, to);
}

vk::BufferImageCopy region_of(const ImageCopy& copy) {
    return {.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
            .imageExtent = {copy.size.width, copy.size.height, 1}};
}

} // namespace

LentImage create_lent_image(Device& device, VkFormat format, VkExtent2D size) {
    const Capabilities& capabilities = device.context()->capabilities;
    const std::uint32_t longest = capabilities.properties.limits.maxImageDimension2D;
    if (std::max(size.width, size.height) > longest) {
        throw DeviceError(fmt::format("{}'s images have at most {} pixels on a side",
                                      device.info().name, longest));
    }
    using Usage = vk::ImageUsageFlagBits;
    ImageInfo info{.purpose = "a denoiser's images",
                   .size = {size.width, size.height},
                   .format = static_cast<vk::Format>(format),
                   .usage = Usage::eSampled | Usage::eTransferSrc | Usage::eTransferDst};
    using Feature = vk::FormatFeatureFlagBits;
    const auto features =
        capabilities.physical().getFormatProperties(info.format).optimalTilingFeatures;
    constexpr auto uses = Feature::eSampledImage | Feature::eTransferSrc | Feature::eTransferDst;
    if ((features & uses) != uses) {
        throw DeviceError(fmt::format("{} has no images of format {}, which the guides need",
                                      device.info().name, vk::to_string(info.format)));
    }
    if (features & Feature::eStorageImage) {
        info.usage |= Usage::eStorage;
    }
    const auto owned =
        translating_errors([&] { return std::make_shared<OwnedImage>(device.context(), info); });
    return {{*owned->allocation.image, *owned->allocation.view, format}, owned};
}

void copy_to_images(Commands& commands, std::span<const ImageCopy> copies,
                    VkImageLayout final_layout) {
    Frame& frame = commands.frame();
    for (const ImageCopy& copy : copies) {
        frame.use(copy.texels, Stage::transfer, Access::read);
        frame.keep_alive(copy.owner);
    }
    const vk::raii::CommandBuffer& recorder = frame.after_barriers();
    change_layouts(recorder, copies, Layout::eUndefined, Layout::eTransferDstOptimal);
    for (const ImageCopy& copy : copies) {
        recorder.copyBufferToImage(*copy.texels.allocation()->buffer, copy.image,
                                   Layout::eTransferDstOptimal, region_of(copy));
    }
    change_layouts(recorder, copies, Layout::eTransferDstOptimal,
                   static_cast<Layout>(final_layout));
}

void fill_by_host(Commands& commands, const std::string& name, const ImageCopy& result,
                  const std::function<void(VkCommandBuffer)>& record) {
    Frame& frame = commands.frame();
    frame.keep_alive(result.owner);
    frame.record_timed(name, [&](const vk::raii::CommandBuffer& recorder) {
        // The host's own images are ordered from frame to frame as well.
        record_barrier(recorder, vk::PipelineStageFlagBits2::eAllCommands,
                       vk::PipelineStageFlagBits2::eAllCommands);
        change_layouts(recorder, {&result, 1}, Layout::eUndefined, Layout::eGeneral);
        record(*recorder);
        change_layouts(recorder, {&result, 1}, Layout::eGeneral, Layout::eGeneral);
    });
    const Allocation& target = frame.use(result.texels, Stage::transfer, Access::write);
    frame.after_barriers().copyImageToBuffer(result.image, Layout::eGeneral, *target.buffer,
                                             region_of(result));
}

void add_semaphores(Commands& commands, std::span<const vulkan::Semaphore> wait,
                    std::span<const vulkan::Semaphore> signal) {
    for (const vulkan::Semaphore& semaphore : wait) {
        commands.frame().wait_before_transfers(semaphore.handle, semaphore.value);
    }
    for (const vulkan::Semaphore& semaphore : signal) {
        commands.frame().signal(semaphore.handle, semaphore.value);
    }
}

} // namespace luxel::gpu
