#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace luxel::faults {

using Hooks = std::map<std::string, PFN_vkVoidFunction>;

[[nodiscard]] Hooks failure_hooks();
[[nodiscard]] Hooks memory_hooks();
[[nodiscard]] Hooks limit_hooks();
[[nodiscard]] Hooks surface_hooks();

/// Answers a call that lists `all`.
template <typename Item>
VkResult enumerate(const std::vector<Item>& all, std::uint32_t* count, Item* items) {
    const auto size = static_cast<std::uint32_t>(all.size());
    *count = items != nullptr ? std::min(*count, size) : size;
    std::copy_n(all.begin(), items != nullptr ? *count : 0, items);
    return *count < size ? VK_INCOMPLETE : VK_SUCCESS;
}

/// The next layer's function, for any dispatchable handle.
[[nodiscard]] PFN_vkVoidFunction next_function(const void* handle, const char* name);

/// Null unless the chain from `first` holds one of that type.
template <typename Structure> Structure* find_in_chain(const void* first, VkStructureType type) {
    const auto* link = static_cast<const VkBaseInStructure*>(first);
    while (link != nullptr && link->sType != type) {
        link = link->pNext;
    }
    return const_cast<Structure*>(reinterpret_cast<const Structure*>(link));
}

} // namespace luxel::faults

/// Calls the next layer.
#define LUXEL_NEXT(name, handle, ...)                                                              \
    reinterpret_cast<PFN_##name>(next_function(handle, #name))(handle, __VA_ARGS__)

/// An entry of Hooks, whose type is checked.
#define LUXEL_HOOK(name, ...)                                                                      \
    Hooks::value_type(#name, reinterpret_cast<PFN_vkVoidFunction>(PFN_##name{__VA_ARGS__}))
