#include "gpu/allocation.hpp"

#include "gpu/memory_types.hpp"

#include <fmt/core.h>

namespace luxel::gpu {
namespace {

void check_size(std::uint64_t bytes, std::uint64_t largest, std::string_view purpose) {
    if (bytes > largest) {
        throw BudgetError(fmt::format("{} MB is needed for {}, and the device allocates at most {} "
                                      "MB at once; make the picture or the scene smaller",
                                      bytes / 1'000'000, purpose, largest / 1'000'000));
    }
}

/// A driver need not notice that this limit is passed.
void check_count(const Context& context, std::string_view purpose) {
    // The rest is for spare blocks, other threads and the host.
    const std::uint32_t most =
        context.capabilities.properties.limits.maxMemoryAllocationCount / 4 * 3;
    if (context.blocks_in_use >= most) {
        throw DriverRefusal(fmt::format("too many allocations to make one for {}", purpose));
    }
}

std::optional<MemoryBlock> try_to_allocate(Context& context, std::uint32_t type,
                                           vk::DeviceSize size) {
    if (std::optional<MemoryBlock> block = context.spare.take(type, size)) {
        return block;
    }
    context.spare.shrink_to(context.ledger.headroom());
    const vk::MemoryAllocateFlagsInfo flags{.flags = vk::MemoryAllocateFlagBits::eDeviceAddress};
    try {
        return MemoryBlock{context.device.allocateMemory(
                               {.pNext = &flags, .allocationSize = size, .memoryTypeIndex = type}),
                           type, size};
    } catch (const vk::SystemError& error) {
        if (!is_out_of_memory(error)) {
            throw;
        }
        return std::nullopt;
    }
}

/// Once the ledger has granted it.
MemoryBlock allocate(Context& context, vk::MemoryRequirements needs, const BufferInfo& info) {
    check_count(context, info.purpose);
    // No driver gives less than whole pages, and so blocks serve again for similar sizes.
    constexpr vk::DeviceSize page = 4096;
    if (align_up(needs.size, page) <= context.capabilities.largest_allocation) {
        needs.size = align_up(needs.size, page);
    }
    for (const std::uint32_t type : memory_types_for(context.capabilities, needs, info.memory)) {
        std::optional<MemoryBlock> block = try_to_allocate(context, type, needs.size);
        if (!block && context.spare.bytes() > 0) {
            // The spare blocks may fill the heap.
            context.spare.shrink_to(0);
            block = try_to_allocate(context, type, needs.size);
        }
        if (block) {
            return std::move(*block);
        }
    }
    throw DriverRefusal(fmt::format("{:.2f} MB is needed for {}",
                                    static_cast<double>(needs.size) / 1e6, info.purpose));
}

vk::raii::Buffer create_buffer(const Context& context, std::uint64_t bytes,
                               const BufferInfo& info) {
    check_size(bytes, context.capabilities.largest_buffer, info.purpose);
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

vk::MemoryRequirements needs_of(const Context& context, const vk::raii::Image& image,
                                std::string_view purpose) {
    const vk::MemoryRequirements needs = image.getMemoryRequirements();
    check_size(needs.size, context.capabilities.largest_allocation, purpose);
    return needs;
}

GrantedMemory::GrantedMemory(Context& context, const vk::MemoryRequirements& needs,
                             const BufferInfo& info)
    : context_(&context), grant_(context.ledger.grant(info.category, needs.size, info.purpose)),
      block_(allocate(context, needs, info)) {
    ++context.blocks_in_use;
}

GrantedMemory::~GrantedMemory() {
    context_->spare.keep(std::move(block_));
    --context_->blocks_in_use;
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
      storage(context, needs_of(context, image, info.purpose), {info.purpose}) {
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
