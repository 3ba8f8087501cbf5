#include "gpu/allocation.hpp"

#include <fmt/core.h>

namespace luxel::gpu {
namespace {

std::uint32_t memory_type(const Capabilities& capabilities, std::uint32_t allowed, Memory memory) {
    using Property = vk::MemoryPropertyFlagBits;
    const vk::MemoryPropertyFlags visible = Property::eHostVisible | Property::eHostCoherent;
    const vk::MemoryPropertyFlags required =
        memory == Memory::device ? vk::MemoryPropertyFlags{} : visible;
    const vk::MemoryPropertyFlags preferred = memory == Memory::upload ? required
                                              : memory == Memory::readback
                                                  ? required | Property::eHostCached
                                                  : required | Property::eDeviceLocal;
    // Vulkan orders the types so that the first match is the best.
    for (const auto wanted : {preferred, required}) {
        for (std::uint32_t type = 0; type < capabilities.memory.memoryTypeCount; ++type) {
            if ((allowed & (1U << type)) != 0 &&
                (capabilities.memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
                return type;
            }
        }
    }
    throw DeviceError("the device has no suitable memory type");
}

/// Once the ledger has granted it.
MemoryBlock allocate(Context& context, const vk::MemoryRequirements& needs, Memory memory) {
    // No driver gives less than whole pages, and so blocks serve again for similar sizes.
    constexpr vk::DeviceSize page = 4096;
    const vk::DeviceSize size = align_up(needs.size, page);
    const std::uint32_t type = memory_type(context.capabilities, needs.memoryTypeBits, memory);
    if (std::optional<MemoryBlock> block = context.spare.take(type, size)) {
        return std::move(*block);
    }
    context.spare.shrink_to(context.ledger.headroom());
    const vk::MemoryAllocateFlagsInfo flags{.flags = vk::MemoryAllocateFlagBits::eDeviceAddress};
    const vk::MemoryAllocateInfo info{
        .pNext = &flags, .allocationSize = size, .memoryTypeIndex = type};
    MemoryBlock block{.type = type, .size = size};
    try {
        block.memory = context.device.allocateMemory(info);
    } catch (const vk::SystemError&) {
        // The spare blocks may fill another heap, or use up the driver's count of allocations.
        context.spare.shrink_to(0);
        block.memory = context.device.allocateMemory(info);
    }
    return block;
}

vk::raii::Buffer create_buffer(const Context& context, std::uint64_t bytes,
                               const BufferInfo& info) {
    const std::uint64_t largest = context.capabilities.properties_11.maxMemoryAllocationSize;
    if (bytes > largest) {
        throw BudgetError(fmt::format("{} MB is needed for {}, and the device allocates at most {} "
                                      "MB at once; make the picture or the scene smaller",
                                      bytes / 1'000'000, info.purpose, largest / 1'000'000));
    }
    using Usage = vk::BufferUsageFlagBits;
    vk::BufferUsageFlags usage = Usage::eTransferSrc | Usage::eTransferDst | Usage::eStorageBuffer |
                                 Usage::eUniformBuffer | Usage::eIndexBuffer |
                                 Usage::eIndirectBuffer | Usage::eShaderDeviceAddress;
    if (context.has_acceleration_structures()) {
        usage |= Usage::eAccelerationStructureStorageKHR |
                 Usage::eAccelerationStructureBuildInputReadOnlyKHR;
    }
    if (context.capabilities.ray_tracing.shaderGroupHandleSize != 0) {
        usage |= Usage::eShaderBindingTableKHR;
    }
    return context.device.createBuffer({.size = bytes, .usage = usage});
}

} // namespace

GrantedMemory::GrantedMemory(Context& context, const vk::MemoryRequirements& needs,
                             const BufferInfo& info)
    : spare_(&context.spare), grant_(context.ledger.grant(info.category, needs.size, info.purpose)),
      block_(allocate(context, needs, info.memory)) {}

GrantedMemory::~GrantedMemory() {
    spare_->keep(std::move(block_));
}

std::byte* GrantedMemory::map() {
    if (block_.mapped == nullptr) {
        block_.mapped = block_.memory.mapMemory(0, VK_WHOLE_SIZE);
    }
    return static_cast<std::byte*>(block_.mapped);
}

Allocation::Allocation(std::shared_ptr<Context> owner, std::uint64_t bytes, const BufferInfo& info)
    : context(std::move(owner)), size(bytes), buffer(create_buffer(*context, bytes, info)),
      storage(*context, buffer.getMemoryRequirements(), info) {
    buffer.bindMemory(storage.handle(), 0);
    address = context->device.getBufferAddress({.buffer = *buffer});
    if (info.memory != Memory::device) {
        mapped = {storage.map(), bytes};
    }
}

ImageAllocation::ImageAllocation(Context& context, const ImageInfo& info)
    : image(context.device, {.imageType = vk::ImageType::e2D,
                             .format = info.format,
                             .extent = {info.size.width, info.size.height, 1},
                             .mipLevels = 1,
                             .arrayLayers = 1,
                             .usage = info.usage}),
      storage(context, image.getMemoryRequirements(), {info.purpose}) {
    image.bindMemory(storage.handle(), 0);
    using Aspect = vk::ImageAspectFlagBits;
    const Aspect aspect = info.format == depth_format ? Aspect::eDepth : Aspect::eColor;
    view = context.device.createImageView({.image = *image,
                                           .viewType = vk::ImageViewType::e2D,
                                           .format = info.format,
                                           .subresourceRange = {aspect, 0, 1, 0, 1}});
}

std::uint64_t Buffer::size() const {
    return allocation_->size;
}

std::span<std::byte> Buffer::mapped() const {
    return allocation_->mapped;
}

} // namespace luxel::gpu
