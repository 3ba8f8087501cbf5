// The layer's place between the loader and the driver.

#include "faults/chain.hpp"

#include <vulkan/vk_layer.h>

#include <functional>
#include <mutex>
#include <string_view>
#include <utility>

namespace luxel::faults {
namespace {

using Lookup = std::function<PFN_vkVoidFunction(const char*)>;

std::mutex mutex;
std::map<const void*, Lookup> lookups;

/// An instance or a device shares this with all its dispatchable children.
const void* dispatch_key(const void* handle) {
    return *static_cast<const void* const*>(handle);
}

/// This layer's link. The chain then starts at the next one.
template <typename Info> auto* take_link(const void* first, VkStructureType type) {
    Info* info = find_in_chain<Info>(first, type);
    while (info->function != VK_LAYER_LINK_INFO) {
        info = find_in_chain<Info>(info->pNext, type);
    }
    return std::exchange(info->u.pLayerInfo, info->u.pLayerInfo->pNext);
}

Hooks all_hooks();

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* instance) {
    const PFN_vkGetInstanceProcAddr next =
        take_link<VkLayerInstanceCreateInfo>(info->pNext,
                                             VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
        next(nullptr, "vkCreateInstance"))(info, allocator, instance);
    if (result == VK_SUCCESS) {
        // Asked later, the loader's end of the chain answers with the functions of its start.
        Hooks hooked = all_hooks();
        for (auto& [name, function] : hooked) {
            function = next(*instance, name.c_str());
        }
        const std::scoped_lock lock(mutex);
        lookups[dispatch_key(*instance)] = [next, hooked, handle = *instance](const char* name) {
            return hooked.contains(name) ? hooked.at(name) : next(handle, name);
        };
    }
    return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
    const PFN_vkGetDeviceProcAddr next =
        take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
            ->pfnNextGetDeviceProcAddr;
    const VkResult result = LUXEL_NEXT(vkCreateDevice, physical, info, allocator, device);
    if (result == VK_SUCCESS) {
        const std::scoped_lock lock(mutex);
        lookups[dispatch_key(*device)] = std::bind_front(next, *device);
    }
    return result;
}

template <typename Handle> PFN_vkVoidFunction function_for(Handle handle, const char* name);

Hooks all_hooks() {
    Hooks hooks{LUXEL_HOOK(vkCreateInstance, create_instance),
                LUXEL_HOOK(vkCreateDevice, create_device),
                LUXEL_HOOK(vkGetInstanceProcAddr, function_for<VkInstance>),
                LUXEL_HOOK(vkGetDeviceProcAddr, function_for<VkDevice>)};
    hooks.merge(failure_hooks());
    hooks.merge(memory_hooks());
    hooks.merge(limit_hooks());
    hooks.merge(surface_hooks());
    return hooks;
}

template <typename Handle> PFN_vkVoidFunction function_for(Handle handle, const char* name) {
    static const Hooks hooks = all_hooks();
    const auto hook = hooks.find(name);
    const PFN_vkVoidFunction own = hook != hooks.end() ? hook->second : nullptr;
    if (handle == nullptr || std::string_view(name) == "vkCreateInstance") {
        return own;
    }
    const PFN_vkVoidFunction next = next_function(handle, name);
    return next != nullptr && own != nullptr ? own : next;
}

} // namespace

PFN_vkVoidFunction next_function(const void* handle, const char* name) {
    std::unique_lock lock(mutex);
    const Lookup& lookup = lookups.at(dispatch_key(handle));
    lock.unlock();
    return lookup(name);
}

} // namespace luxel::faults

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* interface) {
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = luxel::faults::function_for<VkInstance>;
    interface->pfnGetDeviceProcAddr = luxel::faults::function_for<VkDevice>;
    interface->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
