#include "gpu/memory_types.hpp"

#include <algorithm>

namespace luxel::gpu {
namespace {

using Property = vk::MemoryPropertyFlagBits;

constexpr vk::MemoryPropertyFlags mappable = Property::eHostVisible | Property::eHostCoherent;
/// The others need features that Luxel leaves off.
constexpr vk::MemoryPropertyFlags ordinary =
    mappable | Property::eHostCached | Property::eDeviceLocal;

bool is_ideal(vk::MemoryPropertyFlags flags, Memory use) {
    switch (use) {
    case Memory::upload:
        // The host's window on a card may be as small as 256 MB, for all programs.
        return !(flags & Property::eDeviceLocal);
    case Memory::readback:
        return static_cast<bool>(flags & Property::eHostCached);
    default:
        return static_cast<bool>(flags & Property::eDeviceLocal);
    }
}

} // namespace

std::vector<std::uint32_t> memory_types_for(const Capabilities& capabilities,
                                            const vk::MemoryRequirements& needs, Memory use) {
    const vk::PhysicalDeviceMemoryProperties& memory = capabilities.memory;
    // Spilling into another heap would overcommit. Vulkan does not promise a type in this one.
    const std::uint32_t budgeted = needs.memoryTypeBits & capabilities.budgeted_types();
    const std::uint32_t allowed =
        use == Memory::device && budgeted != 0 ? budgeted : needs.memoryTypeBits;
    const auto required = use == Memory::device ? vk::MemoryPropertyFlags{} : mappable;

    std::vector<std::uint32_t> types;
    for (std::uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
        const auto [flags, heap] = memory.memoryTypes[index];
        if ((allowed & (1U << index)) != 0 && (flags & required) == required &&
            (flags & ordinary) == flags && needs.size <= memory.memoryHeaps[heap].size) {
            types.push_back(index);
        }
    }
    if (types.empty()) {
        throw DriverRefusal("no heap of the right kind is large enough");
    }
    // Vulkan orders the types so that, among equals, the first is the best.
    std::ranges::stable_partition(types, [&](std::uint32_t index) {
        return is_ideal(memory.memoryTypes[index].propertyFlags, use);
    });
    return types;
}

} // namespace luxel::gpu
