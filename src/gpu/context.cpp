#include "gpu/context.hpp"

#include <cstdlib>

namespace luxel::gpu {
namespace {

Capabilities choose(const Instance& instance, std::string_view selector) {
    const std::vector<Capabilities> devices = survey(instance);
    std::vector<Candidate> candidates;
    std::ranges::transform(devices, std::back_inserter(candidates), &Capabilities::candidate);
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    return devices[choose_device(candidates, selector,
                                 visible != nullptr ? std::optional<std::string_view>(visible)
                                                    : std::nullopt)];
}

} // namespace

std::vector<Capabilities> survey(const Instance& instance) {
    std::vector<Capabilities> devices;
    for (const auto& physical : instance.physical_devices()) {
        devices.emplace_back(physical, static_cast<std::uint32_t>(devices.size()));
    }
    return devices;
}

Context::Context(const DeviceOptions& options)
    : instance(options.validate), capabilities(choose(instance, options.selector)),
      device(capabilities.create_device()), ledger(options.budget, [this](std::uint64_t held) {
          return capabilities.driver_budget(held);
      }) {}

} // namespace luxel::gpu
