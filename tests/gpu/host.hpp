#pragma once

#include "engine.hpp"
#include "gpu/harness.hpp"
#include "luxel/vulkan.hpp"

#include <cstring>
#include <vector>

namespace luxel::testing {

/// A host's device on the tests' instance, which validates it.
class Host {
public:
    explicit Host(const vulkan::Features& features) {
        const vulkan::Handles shared = vulkan::handles_of(test_device());
        info = {.instance = shared.instance,
                .plan = vulkan::plan_device(shared.instance, shared.physical_device)};
        info.plan.features = features;
        info.plan.features.core_12.timelineSemaphore = VK_TRUE;
        info.device = engine::create_device(info.plan);
        vkGetDeviceQueue(info.device, info.plan.queue_family, 0, &info.queue);
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() { vkDestroyDevice(info.device, nullptr); }

    vulkan::HostDevice info;
};

template <typename Texel>
std::vector<Texel> read_texels(const Device& device, VkImage image, VkExtent2D size) {
    const auto bytes = engine::read(vulkan::handles_of(device), image, size, sizeof(Texel));
    std::vector<Texel> texels(bytes.size() / sizeof(Texel));
    std::memcpy(texels.data(), bytes.data(), bytes.size());
    return texels;
}

} // namespace luxel::testing
