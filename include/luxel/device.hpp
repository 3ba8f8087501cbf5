#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace luxel {

namespace gpu {
class Device;
}

enum class Tracer : std::uint8_t { automatic, compute, ray_query, rt_pipeline };

enum class DeviceKind : std::uint8_t { discrete, integrated, other, cpu };

struct DeviceInfo {
    std::uint32_t index = 0;
    std::string name;
    std::string driver;
    /// As 8-4-4-4-12 hexadecimal digits.
    std::string uuid;
    DeviceKind kind = DeviceKind::other;
    /// Empty when the device cannot be used.
    std::vector<Tracer> tracers;
    /// Whether it can find primary visibility by rasterising.
    bool can_rasterise = false;
    /// Why the device cannot be used; else empty.
    std::string unusable_because;
    /// The default budget in bytes.
    std::uint64_t budget = 0;
};

/// Every Vulkan device. Throws a DeviceError that says what to do when there is none.
[[nodiscard]] std::vector<DeviceInfo> list_devices();

/// How much memory a device may take. The default is 90% of what the driver says is free, and
/// neither field raises that.
struct Budget {
    std::optional<std::uint64_t> bytes;
    /// Keep to what a 4 GB card would give: 90% of 3.5 GB.
    bool laptop = false;
};

struct DeviceOptions {
    /// An index, a UUID or "cpu". Empty picks the best device that CUDA_VISIBLE_DEVICES allows.
    std::string selector;
    Budget budget;
    /// Runs under the validation layer, with synchronisation validation, and logs its messages as
    /// errors. Throws if the layer cannot be loaded.
    bool validate = false;
    /// For shader development: NAME.spv in this folder replaces the embedded shader NAME.
    std::filesystem::path shader_folder;
    /// Where compiled pipelines are kept between runs, up to 256 MB. Empty keeps none.
    std::filesystem::path cache_folder;
    /// Leaves the driver's ray tracing off, so that the device opens sooner. It then has only
    /// Tracer::compute.
    bool is_compute_only = false;
};

/// Bytes granted by the ledger.
struct MemoryUsage {
    struct Amount {
        std::uint64_t current = 0;
        std::uint64_t peak = 0;
    };
    std::uint64_t budget = 0;
    Amount total;
    std::map<std::string, Amount> categories;
};

/// An open Vulkan device and its memory ledger. Copies share it. Its renderers may work on
/// different threads at once, each on one at a time.
class Device {
public:
    /// Throws an InputError for a malformed selector, and a DeviceError when no device fits.
    explicit Device(const DeviceOptions& options = {});
    explicit Device(std::shared_ptr<gpu::Device> device);

    [[nodiscard]] const DeviceInfo& info() const;
    [[nodiscard]] MemoryUsage memory() const;

    [[nodiscard]] const std::shared_ptr<gpu::Device>& handle() const { return device_; }

private:
    std::shared_ptr<gpu::Device> device_;
};

} // namespace luxel
