#include "gpu/texture_table.hpp"

#include "gpu/frame.hpp"

#include <fmt/core.h>

#include <cstring>

namespace luxel::gpu {
namespace {

constexpr auto descriptor_type = vk::DescriptorType::eCombinedImageSampler;
constexpr vk::DeviceSize block_bytes = 256U << 20U;
constexpr vk::DeviceSize staging_bytes = 8U << 20U;
constexpr std::uint32_t texel_bytes = 4;
constexpr vk::ImageSubresourceRange whole_image{vk::ImageAspectFlagBits::eColor, 0,
                                                VK_REMAINING_MIP_LEVELS, 0, 1};

vk::Format format_of(const TextureImage& image) {
    return image.is_srgb ? vk::Format::eR8G8B8A8Srgb : vk::Format::eR8G8B8A8Unorm;
}

void create_images(TextureTable& table, std::span<const TextureImage> images) {
    const std::uint32_t longest = table.context->capabilities.properties.limits.maxImageDimension2D;
    std::vector<vk::DeviceSize> offsets;
    vk::MemoryRequirements block;
    const auto close_block = [&] {
        const vk::DeviceMemory memory =
            table.blocks
                .emplace_back(*table.context, block, BufferInfo{"textures", Category::textures})
                .handle();
        for (std::size_t rank = 0; rank < offsets.size(); ++rank) {
            table.images[table.images.size() - offsets.size() + rank].bindMemory(memory,
                                                                                 offsets[rank]);
        }
        offsets.clear();
        block.size = 0;
    };
    for (const TextureImage& image : images) {
        if (std::max(image.width, image.height) > longest) {
            throw DeviceError(fmt::format("a texture is {}x{}, and the device takes {} on a side",
                                          image.width, image.height, longest));
        }
        vk::raii::Image next = table.context->device.createImage(
            {.imageType = vk::ImageType::e2D,
             .format = format_of(image),
             .extent = {image.width, image.height, 1},
             .mipLevels = static_cast<std::uint32_t>(image.levels.size()),
             .arrayLayers = 1,
             .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst});
        const auto needs = needs_of(*table.context, next, "a texture");
        if (!offsets.empty() && (block.size + needs.size > block_bytes ||
                                 needs.memoryTypeBits != block.memoryTypeBits)) {
            close_block();
        }
        table.images.push_back(std::move(next));
        offsets.push_back(align_up(block.size, needs.alignment));
        block.size = offsets.back() + needs.size;
        block.memoryTypeBits = needs.memoryTypeBits;
    }
    if (!offsets.empty()) {
        close_block();
    }
}

void change_layouts(Device& device, const TextureTable& table, vk::ImageLayout from,
                    vk::ImageLayout to) {
    std::vector<vk::Image> images;
    for (const vk::raii::Image& image : table.images) {
        images.push_back(*image);
    }
    device.wait(device.submit([&](Commands& commands) {
        record_layout_change(commands.frame().after_barriers(), images, VK_REMAINING_MIP_LEVELS,
                             from, to);
    }));
}

/// Sends rows of texels through one small buffer.
void copy_texels(Device& device, const TextureTable& table, std::span<const TextureImage> images) {
    const Buffer staging = device.create_buffer(
        std::clamp<vk::DeviceSize>(device.ledger().headroom() / 2, 1U << 17U, staging_bytes),
        {"an upload", Category::staging, Memory::upload});
    std::vector<std::pair<vk::Image, vk::BufferImageCopy>> copies;
    vk::DeviceSize used = 0;
    const auto flush = [&] {
        device.wait(device.submit([&](Commands& commands) {
            const Allocation& source = commands.frame().use(staging, Stage::transfer, Access::read);
            const auto& recorder = commands.frame().after_barriers();
            for (const auto& [image, copy] : copies) {
                recorder.copyBufferToImage(*source.buffer, image,
                                           vk::ImageLayout::eTransferDstOptimal, copy);
            }
        }));
        copies.clear();
        used = 0;
    };
    for (std::size_t index = 0; index < images.size(); ++index) {
        for (std::uint32_t level = 0; level < images[index].levels.size(); ++level) {
            const std::uint32_t width = std::max(1U, images[index].width >> level);
            const std::uint32_t height = std::max(1U, images[index].height >> level);
            const std::size_t row_bytes = std::size_t{width} * texel_bytes;
            for (std::uint32_t row = 0; row < height;) {
                if (used + row_bytes > staging.size()) {
                    flush();
                }
                const auto rows = static_cast<std::uint32_t>(
                    std::min<vk::DeviceSize>(height - row, (staging.size() - used) / row_bytes));
                std::memcpy(&staging.mapped()[used], &images[index].levels[level][row * row_bytes],
                            rows * row_bytes);
                copies.emplace_back(
                    *table.images[index],
                    vk::BufferImageCopy{
                        .bufferOffset = used,
                        .imageSubresource = {vk::ImageAspectFlagBits::eColor, level, 0, 1},
                        .imageOffset = {0, static_cast<std::int32_t>(row), 0},
                        .imageExtent = {width, rows, 1}});
                used += rows * row_bytes;
                row += rows;
            }
        }
    }
    flush();
}

vk::Sampler sampler_for(TextureTable& table, TextureView view) {
    constexpr std::array modes{vk::SamplerAddressMode::eRepeat,
                               vk::SamplerAddressMode::eMirroredRepeat,
                               vk::SamplerAddressMode::eClampToEdge};
    const vk::Filter filter = view.nearest ? vk::Filter::eNearest : vk::Filter::eLinear;
    const vk::SamplerCreateInfo info{.magFilter = filter,
                                     .minFilter = filter,
                                     .mipmapMode = vk::SamplerMipmapMode::eLinear,
                                     .addressModeU = modes[static_cast<std::size_t>(view.wrap_u)],
                                     .addressModeV = modes[static_cast<std::size_t>(view.wrap_v)],
                                     .maxLod = VK_LOD_CLAMP_NONE};
    view.image = 0;
    return *table.samplers.try_emplace(view, table.context->device, info).first->second;
}

void describe(TextureTable& table, std::span<const TextureImage> images,
              std::span<const TextureView> views) {
    const vk::raii::Device& device = table.context->device;
    for (std::size_t index = 0; index < images.size(); ++index) {
        table.image_views.push_back(device.createImageView({.image = *table.images[index],
                                                            .viewType = vk::ImageViewType::e2D,
                                                            .format = format_of(images[index]),
                                                            .subresourceRange = whole_image}));
    }
    std::vector<vk::DescriptorImageInfo> descriptors;
    for (const TextureView& view : views) {
        descriptors.push_back({sampler_for(table, view), *table.image_views[view.image],
                               vk::ImageLayout::eShaderReadOnlyOptimal});
    }
    const auto count = static_cast<std::uint32_t>(views.size());
    const vk::DescriptorPoolSize size{descriptor_type, count};
    table.pool = device.createDescriptorPool(vk::DescriptorPoolCreateInfo{
        .flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, .maxSets = 1}
                                                 .setPoolSizes(size));
    const auto length =
        vk::DescriptorSetVariableDescriptorCountAllocateInfo{}.setDescriptorCounts(count);
    table.set = std::move(device
                              .allocateDescriptorSets(vk::DescriptorSetAllocateInfo{
                                  .pNext = &length, .descriptorPool = *table.pool}
                                                          .setSetLayouts(*table.layout))
                              .front());
    device.updateDescriptorSets(
        vk::WriteDescriptorSet{.dstSet = *table.set, .descriptorType = descriptor_type}
            .setImageInfo(descriptors),
        {});
}

} // namespace

vk::raii::DescriptorSetLayout texture_set_layout(const Context& context) {
    const vk::DescriptorSetLayoutBinding binding{.descriptorType = descriptor_type,
                                                 .descriptorCount =
                                                     context.capabilities.max_textures,
                                                 .stageFlags = vk::ShaderStageFlagBits::eAll};
    const vk::DescriptorBindingFlags flags =
        vk::DescriptorBindingFlagBits::eVariableDescriptorCount;
    const auto variable = vk::DescriptorSetLayoutBindingFlagsCreateInfo{}.setBindingFlags(flags);
    return context.device.createDescriptorSetLayout(
        vk::DescriptorSetLayoutCreateInfo{.pNext = &variable}.setBindings(binding));
}

std::shared_ptr<const TextureTable> upload_textures(Device& device,
                                                    std::span<const TextureImage> images,
                                                    std::span<const TextureView> views) {
    const std::uint32_t most = device.context()->capabilities.max_textures;
    if (views.size() > most) {
        throw DeviceError(fmt::format(
            "the scene has {} textures, and {} can index {}; a newer driver may take more",
            views.size(), device.info().name, most));
    }
    return translating_errors([&] {
        auto table =
            std::make_shared<TextureTable>(device.context(), texture_set_layout(*device.context()));
        create_images(*table, images);
        change_layouts(device, *table, vk::ImageLayout::eUndefined,
                       vk::ImageLayout::eTransferDstOptimal);
        copy_texels(device, *table, images);
        change_layouts(device, *table, vk::ImageLayout::eTransferDstOptimal,
                       vk::ImageLayout::eShaderReadOnlyOptimal);
        describe(*table, images, views);
        return table;
    });
}

} // namespace luxel::gpu
