#include "gpu/context.hpp"

#include "core/require.hpp"
#include "gpu/device.hpp"

#include <fmt/core.h>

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

Capabilities choose(const Instance& instance, const DeviceOptions& options) {
    Capabilities chosen = choose(instance, options.selector);
    if (options.is_compute_only) {
        chosen.forgo_ray_tracing();
    }
    return chosen;
}

Capabilities usable(const Instance& instance, VkPhysicalDevice handle,
                    const vulkan::DevicePlan* made_with) {
    const auto& devices = instance.physical_devices();
    const auto found = std::ranges::find(devices, vk::PhysicalDevice(handle),
                                         [](const auto& device) { return *device; });
    require(found != devices.end(), "the physical device is not one of the instance's");
    Capabilities capabilities(*found, static_cast<std::uint32_t>(found - devices.begin()),
                              made_with);
    const DeviceInfo& info = capabilities.candidate().info;
    if (!info.unusable_because.empty()) {
        throw DeviceError(fmt::format("{}{} {}", info.name,
                                      made_with != nullptr ? ", as the host has opened it," : "",
                                      info.unusable_because));
    }
    return capabilities;
}

Ledger ledger_for(const Budget& budget, const Capabilities& capabilities,
                  const SpareMemory& spare) {
    return {budget, [&](std::uint64_t granted) {
                return capabilities.driver_budget(granted +
                                                  spare.bytes(capabilities.budgeted_types()));
            }};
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
    : instance(options.validate), capabilities(choose(instance, options)),
      device(capabilities.create_device()), queue(device, capabilities.queue_family(), 0),
      spare(!options.validate), ledger(ledger_for(options.budget, capabilities, spare)) {}

Context::Context(const vulkan::HostDevice& host)
    : instance(host.instance),
      capabilities(usable(instance, host.plan.physical_device, &host.plan)),
      device(vk::raii::Device(capabilities.physical(), host.device), Owner::host),
      queue(device, host.queue), queue_mutex(host.queue_mutex),
      ledger(ledger_for(host.budget, capabilities, spare)) {
    if (device.getDispatcher()->vkQueueSubmit2 == nullptr) {
        throw DeviceError("the host's instance needs an apiVersion of at least 1.3");
    }
}

void Context::submit(const vk::SubmitInfo2& work, vk::Fence fence) const {
    const auto lock =
        queue_mutex != nullptr ? std::unique_lock(*queue_mutex) : std::unique_lock<std::mutex>();
    queue.submit2(work, fence);
}

} // namespace luxel::gpu

namespace luxel::vulkan {

DevicePlan plan_device(VkInstance instance, VkPhysicalDevice physical_device) {
    return gpu::translating_errors(
        [&] { return gpu::usable(gpu::Instance(instance), physical_device, nullptr).plan(); });
}

DevicePlan plan_device(VkInstance instance, std::string_view selector) {
    gpu::check_selector(selector);
    return gpu::translating_errors(
        [&] { return gpu::choose(gpu::Instance(instance), selector).plan(); });
}

Handles handles_of(const Device& device) {
    const gpu::Context& context = *device.handle()->context();
    return {context.instance.handle(), *context.capabilities.physical(), *context.device,
            context.capabilities.queue_family(), *context.queue};
}

} // namespace luxel::vulkan
