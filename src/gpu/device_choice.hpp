#pragma once

#include "luxel/device.hpp"
#include "luxel/error.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace luxel::gpu {

struct Candidate {
    DeviceInfo info;
    /// For NVIDIA devices, the PCI address as a number. CUDA_VISIBLE_DEVICES counts them in that
    /// order, as cluster schedulers do.
    std::optional<std::uint64_t> cuda_order;
};

/// Throws an InputError unless `selector` is empty, an index, a UUID or "cpu".
void check_selector(std::string_view selector);

/// The index of the device that `selector` names. If that is empty, of the best device that
/// `cuda_visible_devices` allows.
[[nodiscard]] std::size_t choose_device(std::span<const Candidate> candidates,
                                        std::string_view selector,
                                        std::optional<std::string_view> cuda_visible_devices);

/// `cause`, followed by what to do about it.
[[nodiscard]] DeviceError no_device_error(std::string_view cause);

} // namespace luxel::gpu
