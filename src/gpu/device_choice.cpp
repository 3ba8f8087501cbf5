#include "gpu/device_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>

namespace luxel::gpu {
namespace {

constexpr std::size_t uuid_length = 36;

bool is_index(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// In lower case, and without the prefix that NVIDIA's tools print.
std::string bare_uuid(std::string_view text) {
    std::string uuid(text);
    std::ranges::transform(uuid, uuid.begin(), [](unsigned char c) { return std::tolower(c); });
    return uuid.starts_with("gpu-") || uuid.starts_with("mig-") ? uuid.substr(4) : uuid;
}

bool is_named(const DeviceInfo& device, std::string_view selector) {
    return selector == "cpu"
               ? device.kind == DeviceKind::cpu
               : selector == std::to_string(device.index) || bare_uuid(selector) == device.uuid;
}

/// The device's place in CUDA_VISIBLE_DEVICES; none if that hides it. As in CUDA, a UUID may be cut
/// short, and the list ends at a negative index.
std::optional<std::size_t> cuda_rank(std::span<const Candidate> candidates, const Candidate& device,
                                     std::string_view visible) {
    const auto ordinal = std::ranges::count_if(candidates, [&](const Candidate& other) {
        return other.cuda_order && other.cuda_order < device.cuda_order;
    });
    std::istringstream entries{std::string(visible)};
    std::size_t rank = 0;
    for (std::string entry; std::getline(entries >> std::ws, entry, ',') && !entry.starts_with('-');
         ++rank) {
        if (is_index(entry) ? entry == std::to_string(ordinal)
                            : !entry.empty() && device.info.uuid.starts_with(bare_uuid(entry))) {
            return rank;
        }
    }
    return std::nullopt;
}

} // namespace

DeviceError no_device_error(std::string_view cause) {
    return DeviceError{fmt::format(
        "no usable device: {}. Install your GPU's Vulkan 1.3 driver, or lavapipe to render on the "
        "CPU (./run does that; for an installed Luxel, see docs/building.md). In a container, pass "
        "the GPU in: for NVIDIA, --gpus all with "
        "NVIDIA_DRIVER_CAPABILITIES=all; for AMD and Intel, --device /dev/dri",
        cause)};
}

void check_selector(std::string_view selector) {
    const std::string uuid = bare_uuid(selector);
    const bool is_uuid = uuid.size() == uuid_length &&
                         uuid.find_first_not_of("0123456789abcdef-") == std::string::npos;
    if (!selector.empty() && selector != "cpu" && !is_index(selector) && !is_uuid) {
        throw InputError(fmt::format("device '{}' is not an index, a UUID or cpu", selector));
    }
}

std::size_t choose_device(std::span<const Candidate> candidates, std::string_view selector,
                          std::optional<std::string_view> cuda_visible_devices) {
    std::optional<std::tuple<DeviceKind, std::size_t, std::size_t>> best;
    std::string refusals;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const Candidate& device = candidates[index];
        if (!selector.empty() && !is_named(device.info, selector)) {
            continue;
        }
        const auto rank = selector.empty() && device.cuda_order && cuda_visible_devices
                              ? cuda_rank(candidates, device, *cuda_visible_devices)
                              : std::optional<std::size_t>(0);
        if (rank && device.info.unusable_because.empty()) {
            const std::tuple merit{device.info.kind, *rank, index};
            best = std::min(best.value_or(merit), merit);
        } else {
            refusals += fmt::format("{}{} {}", refusals.empty() ? "" : "; ", device.info.name,
                                    rank ? device.info.unusable_because
                                         : "is hidden by CUDA_VISIBLE_DEVICES");
        }
    }
    if (!best) {
        throw no_device_error(refusals.empty()
                                  ? fmt::format("`luxel devices` lists no device '{}'", selector)
                                  : refusals);
    }
    return std::get<2>(*best);
}

} // namespace luxel::gpu
