#pragma once

#include "gpu/vulkan.hpp"

namespace luxel::gpu {

/// The Vulkan loader and instance, with the validation layer if that is asked for.
class Instance {
public:
    /// Throws a DeviceError that says what to install.
    explicit Instance(bool validate);
    explicit Instance(VkInstance hosts);

    [[nodiscard]] VkInstance handle() const { return *instance_; }

    /// Never empty.
    [[nodiscard]] const std::vector<vk::raii::PhysicalDevice>& physical_devices() const {
        return physical_devices_;
    }

private:
    vk::raii::Context loader_;
    MaybeOwned<vk::raii::Instance> instance_;
    vk::raii::DebugUtilsMessengerEXT messenger_{nullptr};
    std::vector<vk::raii::PhysicalDevice> physical_devices_;
};

} // namespace luxel::gpu
