#pragma once

#include "gpu/capabilities.hpp"
#include "gpu/instance.hpp"
#include "gpu/ledger.hpp"
#include "gpu/spare_memory.hpp"

#include <atomic>

namespace luxel::gpu {

/// The logical device and its ledger. Every resource holds it, so it ends last.
struct Context {
    explicit Context(const DeviceOptions& options);
    explicit Context(const vulkan::HostDevice& host);

    void submit(const vk::SubmitInfo2& work, vk::Fence fence) const;

    [[nodiscard]] bool has_acceleration_structures() const {
        return capabilities.candidate().info.tracers.size() > 1;
    }

    Instance instance;
    Capabilities capabilities;
    MaybeOwned<vk::raii::Device> device;
    vk::raii::Queue queue;
    std::mutex* queue_mutex = nullptr;
    /// It keeps within what the ledger has not granted. Under validation it keeps nothing,
    /// since reuse would hide reads of memory that is freed or was never written.
    SpareMemory spare;
    Ledger ledger;
    /// How many GrantedMemory there are.
    std::atomic<std::uint32_t> blocks_in_use = 0;
};

[[nodiscard]] std::vector<Capabilities> survey(const Instance& instance);

} // namespace luxel::gpu
