#pragma once

// Only src/gpu includes this. The namespace keeps these inline functions apart from those of a
// host's own Vulkan-Hpp, which may be another version.
#define VULKAN_HPP_NAMESPACE luxel_vk
#define VULKAN_HPP_NO_CONSTRUCTORS
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_raii.hpp>

#include "gpu/refusal.hpp"

#include <string>

namespace luxel::gpu {

namespace vk = ::luxel_vk;

enum class Owner : std::uint8_t { luxel, host };

/// A RAII handle that leaves a host's object alive.
template <typename Handle> class MaybeOwned : public Handle {
public:
    explicit MaybeOwned(Handle handle, Owner owner = Owner::luxel)
        : Handle(std::move(handle)), owner_(owner) {}
    ~MaybeOwned() {
        if (owner_ == Owner::host) {
            this->release();
        }
    }

private:
    Owner owner_;
};

[[nodiscard]] inline DeviceLostError lost_device_error() {
    return DeviceLostError{"the device was lost: its driver reset it or it was removed; see the "
                           "system log, and try again or choose another device"};
}

[[nodiscard]] inline bool is_out_of_memory(const vk::SystemError& error) {
    using enum vk::Result;
    return error.code() == eErrorOutOfDeviceMemory || error.code() == eErrorOutOfHostMemory ||
           error.code() == eErrorTooManyObjects || error.code() == eErrorMemoryMapFailed;
}

/// Runs `action`, turning Vulkan's exceptions into the library's.
template <typename Action> decltype(auto) translating_errors(Action&& action) {
    try {
        return std::forward<Action>(action)();
    } catch (const vk::DeviceLostError&) {
        throw lost_device_error();
    } catch (const vk::SystemError& error) {
        if (is_out_of_memory(error)) {
            throw DriverRefusal(error.what());
        }
        throw DeviceError(std::string("the Vulkan driver failed (") + error.what() +
                          "); update it, or choose another device");
    }
}

template <typename Number> constexpr Number align_up(Number value, Number alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

} // namespace luxel::gpu
