#include "luxel/device.hpp"

#include "gpu/device.hpp"

namespace luxel {

std::vector<DeviceInfo> list_devices() {
    return gpu::Device::list();
}

Device::Device(const DeviceOptions& options) : device_(std::make_shared<gpu::Device>(options)) {}

Device::Device(std::shared_ptr<gpu::Device> device) : device_(std::move(device)) {}

const DeviceInfo& Device::info() const {
    return device_->info();
}

MemoryUsage Device::memory() const {
    return device_->ledger().usage();
}

} // namespace luxel
