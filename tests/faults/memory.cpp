// Heaps that fill up, and the memory types of other devices.

#include "faults/chain.hpp"
#include "faults/faults.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

namespace luxel::faults {
namespace {

constexpr VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr VkMemoryPropertyFlags mappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
constexpr VkMemoryPropertyFlags coherent = mappable | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
constexpr VkMemoryPropertyFlags cached = VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
constexpr VkMemoryHeapFlags on_device = VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;
constexpr VkDeviceSize gigabyte = 1U << 30U;

struct Layout {
    std::vector<VkMemoryHeap> heaps;
    std::vector<VkMemoryType> types;
};

/// The first heap of each is the one that scenes belong in.
const Layout* pretended_layout() {
    static const std::map<std::string, Layout> layouts{
        // A card whose window for the host other programs have filled.
        {"full-window",
         {{{4 * gigabyte, on_device}, {8 * gigabyte, 0}, {4096, on_device}},
          {{local, 0}, {coherent, 1}, {local | coherent, 2}, {coherent | cached, 1}}}},
        // An integrated GPU that lists a small carve-out before the memory that it shares.
        {"carve-out",
         {{{4 * gigabyte, on_device}, {1U << 20U, on_device}, {2 * gigabyte, 0}},
          {{local, 1}, {coherent, 2}, {local | coherent, 0}, {coherent | cached, 2}}}},
        // One that calls only its carve-out local. This also makes the device's type integrated.
        {"integrated",
         {{{4 * gigabyte, 0}, {gigabyte / 16, on_device}},
          {{local, 1}, {coherent, 0}, {local | coherent, 1}, {coherent | cached, 0}}}},
        // One heap, whose cached type is not coherent.
        {"unified",
         {{{4 * gigabyte, on_device}},
          {{local, 0}, {local | mappable | cached, 0}, {local | coherent, 0}}}}};
    return settings().memory.empty() ? nullptr : &layouts.at(settings().memory);
}

struct Block {
    std::uint32_t heap = 0;
    VkDeviceSize size = 0;
};

std::recursive_mutex mutex;
std::map<std::pair<VkDevice, VkDeviceMemory>, Block> blocks;
/// Of the device that was asked about last.
VkPhysicalDeviceMemoryProperties real;
VkPhysicalDeviceMemoryProperties shown;

void pretend(VkPhysicalDeviceMemoryProperties& properties) {
    const std::scoped_lock lock(mutex);
    real = properties;
    if (const Layout* layout = pretended_layout()) {
        properties.memoryHeapCount = static_cast<std::uint32_t>(layout->heaps.size());
        properties.memoryTypeCount = static_cast<std::uint32_t>(layout->types.size());
        std::ranges::copy(layout->heaps, properties.memoryHeaps);
        std::ranges::copy(layout->types, properties.memoryTypes);
    }
    shown = properties;
}

/// The driver's type that stands in for one that is shown.
std::uint32_t real_type(std::uint32_t type) {
    const bool is_mapped = (shown.memoryTypes[type].propertyFlags & mappable) != 0;
    const VkMemoryPropertyFlags needed = is_mapped ? coherent : local;
    const VkMemoryType* found = std::ranges::find_if(real.memoryTypes, [&](VkMemoryType other) {
        return (other.propertyFlags & needed) == needed;
    });
    return pretended_layout() != nullptr ? static_cast<std::uint32_t>(found - real.memoryTypes)
                                         : type;
}

void pretend(VkMemoryRequirements& needs) {
    const std::scoped_lock lock(mutex);
    std::uint32_t types = 0;
    for (std::uint32_t type = 0; type < shown.memoryTypeCount; ++type) {
        types |= ((needs.memoryTypeBits >> real_type(type)) & 1U) << type;
    }
    needs.memoryTypeBits = types;
}

void get_properties_2(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties2* properties) {
    LUXEL_NEXT(vkGetPhysicalDeviceMemoryProperties2, physical, properties);
    pretend(properties->memoryProperties);
    auto* budget = find_in_chain<VkPhysicalDeviceMemoryBudgetPropertiesEXT>(
        properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT);
    if (budget == nullptr || (pretended_layout() == nullptr && settings().budget == never)) {
        return;
    }
    for (std::uint32_t heap = 0; heap < properties->memoryProperties.memoryHeapCount; ++heap) {
        budget->heapUsage[heap] = bytes_in_heap(heap);
        budget->heapBudget[heap] = std::min<VkDeviceSize>(
            settings().budget, properties->memoryProperties.memoryHeaps[heap].size);
    }
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                  const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    const std::scoped_lock lock(mutex);
    const std::uint32_t heap = shown.memoryTypes[info->memoryTypeIndex].heapIndex;
    if (settings().allocations.strikes_now() ||
        bytes_in_heap(heap) + info->allocationSize > shown.memoryHeaps[heap].size) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    VkMemoryAllocateInfo translated = *info;
    translated.memoryTypeIndex = real_type(info->memoryTypeIndex);
    const VkResult result = LUXEL_NEXT(vkAllocateMemory, device, &translated, allocator, memory);
    if (result == VK_SUCCESS) {
        blocks[{device, *memory}] = {heap, info->allocationSize};
    }
    return result;
}

void free_memory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
    const std::scoped_lock lock(mutex);
    blocks.erase({device, memory});
    LUXEL_NEXT(vkFreeMemory, device, memory, allocator);
}

} // namespace

std::uint64_t bytes_in_heap(std::uint32_t heap) {
    const std::scoped_lock lock(mutex);
    std::uint64_t bytes = 0;
    for (const auto& [handle, block] : blocks) {
        bytes += block.heap == heap ? block.size : 0;
    }
    return bytes;
}

#define LUXEL_REQUIREMENTS(name, field)                                                            \
    LUXEL_HOOK(name, [](VkDevice device, auto resource, auto* needs) {                             \
        LUXEL_NEXT(name, device, resource, needs);                                                 \
        pretend(field);                                                                            \
    })

Hooks memory_hooks() {
    return {LUXEL_HOOK(vkGetPhysicalDeviceMemoryProperties,
                       [](VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties* properties) {
                           LUXEL_NEXT(vkGetPhysicalDeviceMemoryProperties, physical, properties);
                           pretend(*properties);
                       }),
            LUXEL_HOOK(vkGetPhysicalDeviceMemoryProperties2, get_properties_2),
            LUXEL_HOOK(vkAllocateMemory, allocate),
            LUXEL_HOOK(vkFreeMemory, free_memory),
            LUXEL_REQUIREMENTS(vkGetBufferMemoryRequirements, *needs),
            LUXEL_REQUIREMENTS(vkGetImageMemoryRequirements, *needs),
            LUXEL_REQUIREMENTS(vkGetBufferMemoryRequirements2, needs->memoryRequirements),
            LUXEL_REQUIREMENTS(vkGetImageMemoryRequirements2, needs->memoryRequirements)};
}

} // namespace luxel::faults
