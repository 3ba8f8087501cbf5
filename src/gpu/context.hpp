#pragma once

#include "gpu/capabilities.hpp"
#include "gpu/instance.hpp"
#include "gpu/ledger.hpp"

namespace luxel::gpu {

/// The logical device and its ledger. Every resource holds it, so it ends last.
struct Context {
    explicit Context(const DeviceOptions& options);

    [[nodiscard]] bool has_acceleration_structures() const {
        return capabilities.candidate().info.tracers.size() > 1;
    }

    Instance instance;
    Capabilities capabilities;
    vk::raii::Device device;
    Ledger ledger;
};

[[nodiscard]] std::vector<Capabilities> survey(const Instance& instance);

} // namespace luxel::gpu
