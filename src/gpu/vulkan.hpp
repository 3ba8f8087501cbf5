#pragma once

// Only src/gpu includes this. The namespace keeps these inline functions apart from those of a
// host's own Vulkan-Hpp, which may be another version.
#define VULKAN_HPP_NAMESPACE luxel_vk
#define VULKAN_HPP_NO_CONSTRUCTORS
#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_raii.hpp>

#include "luxel/error.hpp"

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

/// Runs `action`, turning Vulkan's exceptions into the library's.
template <typename Action> decltype(auto) translating_errors(Action&& action) {
    try {
        return std::forward<Action>(action)();
    } catch (const vk::DeviceLostError&) {
        throw DeviceLostError("the device was lost: its driver reset it or it was removed; see the "
                              "system log, and try again or choose another device");
    } catch (const vk::OutOfDeviceMemoryError&) {
        throw BudgetError("the driver ran out of device memory inside the budget; close other "
                          "programs that use the device, or lower the budget");
    } catch (const vk::SystemError& error) {
        throw DeviceError(std::string("the Vulkan driver failed: ") + error.what());
    }
}

template <typename Number> constexpr Number align_up(Number value, Number alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

} // namespace luxel::gpu
