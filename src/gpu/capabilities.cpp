#include "gpu/capabilities.hpp"

#include "gpu/features.hpp"
#include "gpu/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace luxel::gpu {
namespace {

constexpr std::uint32_t nvidia_vendor = 0x10DE;
constexpr std::uint32_t most_textures = 1U << 16U;
// A driver may work out a shader's offset from an address in 32 bits.
constexpr std::uint64_t indexable_bytes = std::uint64_t{1} << 32U;

vulkan::Features supported_features(const vk::raii::PhysicalDevice& physical,
                                    const std::set<std::string, std::less<>>& extensions) {
    // Only what is on joins the chain, and the driver then overwrites it.
    vulkan::Features features;
    features.acceleration.accelerationStructure =
        extensions.contains(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
    features.ray_query.rayQuery = extensions.contains(VK_KHR_RAY_QUERY_EXTENSION_NAME);
    features.ray_tracing.rayTracingPipeline =
        extensions.contains(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    physical.getDispatcher()->vkGetPhysicalDeviceFeatures2(
        *physical, static_cast<VkPhysicalDeviceFeatures2*>(features.chain()));
    return features;
}

DeviceKind kind_of(vk::PhysicalDeviceType type) {
    switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu:
        return DeviceKind::discrete;
    case vk::PhysicalDeviceType::eIntegratedGpu:
        return DeviceKind::integrated;
    case vk::PhysicalDeviceType::eCpu:
        return DeviceKind::cpu;
    default:
        return DeviceKind::other;
    }
}

std::string uuid_text(std::span<const std::uint8_t> bytes) {
    const auto group = [&](std::size_t first, std::size_t count) {
        return fmt::format("{:02x}", fmt::join(bytes.subspan(first, count), ""));
    };
    return fmt::format("{}-{}-{}-{}-{}", group(0, 4), group(4, 2), group(6, 2), group(8, 2),
                       group(10, 6));
}

template <typename Properties> Properties properties_of(const vk::raii::PhysicalDevice& physical) {
    auto properties = physical.getProperties2<vk::PhysicalDeviceProperties2, Properties>()
                          .template get<Properties>();
    properties.pNext = nullptr;
    return properties;
}

} // namespace

Capabilities::Capabilities(const vk::raii::PhysicalDevice& physical, std::uint32_t index,
                           const vulkan::DevicePlan* made_with)
    : properties(physical.getProperties()), memory(physical.getMemoryProperties()),
      physical_(&physical), plan_{.physical_device = *physical} {
    DeviceInfo& info = candidate_.info;
    info = {.index = index,
            .name = properties.deviceName.data(),
            .kind = kind_of(properties.deviceType)};
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        info.unusable_because = "lacks Vulkan 1.3";
        return;
    }
    for (const auto& extension : physical.enumerateDeviceExtensionProperties()) {
        extensions_.emplace(extension.extensionName.data());
    }
    read_properties();
    info.budget = allowed_bytes({}, driver_budget(0));

    const vulkan::Features offered =
        made_with != nullptr ? made_with->features : supported_features(physical, extensions_);
    const std::string missing = find_queue_family(made_with)
                                    ? first_missing(offered, Purpose::required)
                                    : "a timed compute queue";
    if (!missing.empty()) {
        info.unusable_because = "lacks " + missing;
        return;
    }
    if (!(properties_11_.subgroupSupportedOperations & vk::SubgroupFeatureFlagBits::eBallot)) {
        info.unusable_because = "lacks subgroup ballots";
        return;
    }
    // That is Debian 12's lavapipe, 22.3, which crashes on the tracing shaders.
    if (made_with == nullptr && info.kind == DeviceKind::cpu &&
        !first_missing(offered, Purpose::textures).empty()) {
        info.unusable_because = "is too old; conda-forge's mesa-lavapipe is new enough";
        return;
    }
    choose_features(offered);
}

void Capabilities::read_properties() {
    properties_11_ = properties_of<vk::PhysicalDeviceVulkan11Properties>(*physical_);
    largest_allocation = properties_11_.maxMemoryAllocationSize;
    largest_buffer =
        std::min({largest_allocation, indexable_bytes,
                  properties_of<vk::PhysicalDeviceVulkan13Properties>(*physical_).maxBufferSize});
    candidate_.info.uuid = uuid_text(properties_11_.deviceUUID);
    const auto driver = properties_of<vk::PhysicalDeviceDriverProperties>(*physical_);
    candidate_.info.driver =
        fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());

    if (properties.vendorID == nvidia_vendor && has(VK_EXT_PCI_BUS_INFO_EXTENSION_NAME)) {
        const auto pci = properties_of<vk::PhysicalDevicePCIBusInfoPropertiesEXT>(*physical_);
        candidate_.cuda_order = (std::uint64_t{pci.pciDomain} << 32U) | (pci.pciBus << 16U) |
                                (pci.pciDevice << 8U) | pci.pciFunction;
    }
}

/// Prefers one that can also draw.
bool Capabilities::find_queue_family(const vulkan::DevicePlan* made_with) {
    using Flag = vk::QueueFlagBits;
    const auto families = physical_->getQueueFamilyProperties();
    for (const auto wanted : {Flag::eCompute | Flag::eGraphics, vk::QueueFlags(Flag::eCompute)}) {
        for (std::uint32_t index = 0; index < families.size(); ++index) {
            const vk::QueueFamilyProperties& family = families[index];
            if ((made_with == nullptr || made_with->queue_family == index) &&
                (family.queueFlags & wanted) == wanted && family.timestampValidBits != 0) {
                plan_.queue_family = index;
                timestamp_mask = ~std::uint64_t{0} >> (64 - family.timestampValidBits);
                return true;
            }
        }
    }
    return false;
}

void Capabilities::choose_features(const vulkan::Features& offered) {
    const auto take = [&](Purpose purpose) {
        const bool is_offered = first_missing(offered, purpose).empty();
        if (is_offered) {
            switch_on(plan_.features, purpose);
        }
        return is_offered;
    };
    take(Purpose::required);
    if (take(Purpose::textures)) {
        const vk::PhysicalDeviceLimits& limits = properties.limits;
        // The same stage also holds the constant buffers.
        max_textures =
            std::min({most_textures, limits.maxPerStageDescriptorSamplers,
                      limits.maxPerStageDescriptorSampledImages, limits.maxDescriptorSetSamplers,
                      limits.maxDescriptorSetSampledImages, limits.maxPerStageResources - 16,
                      properties_11_.maxPerSetDescriptors});
    }
    DeviceInfo& info = candidate_.info;
    missing_for_rasterising = read_raster_support(offered);
    info.can_rasterise = missing_for_rasterising.empty() && take(Purpose::rasterising);
    info.tracers = {Tracer::compute};
    // With any other size, lavapipe 26.2 crashes or hangs on acceleration structures.
    if (info.kind == DeviceKind::cpu && properties_11_.subgroupSize != 8) {
        return;
    }
    if (take(Purpose::ray_query)) {
        info.tracers.push_back(Tracer::ray_query);
    }
    if (take(Purpose::rt_pipeline)) {
        info.tracers.push_back(Tracer::rt_pipeline);
        ray_tracing = properties_of<decltype(ray_tracing)>(*physical_);
    }
    if (info.tracers.size() > 1) {
        acceleration = properties_of<decltype(acceleration)>(*physical_);
    }
}

/// Returns what rasterising needs and the device lacks, if anything.
std::string Capabilities::read_raster_support(const vulkan::Features& offered) const {
    if (!(physical_->getQueueFamilyProperties()[queue_family()].queueFlags &
          vk::QueueFlagBits::eGraphics)) {
        return "a graphics queue";
    }
    if (!(physical_->getFormatProperties(depth_format).optimalTilingFeatures &
          vk::FormatFeatureFlagBits::eDepthStencilAttachment)) {
        return "a 32-bit float depth buffer";
    }
    return first_missing(offered, Purpose::rasterising);
}

std::uint32_t Capabilities::budgeted_heap() const {
    const auto heaps = std::span(memory.memoryHeaps).first(memory.memoryHeapCount);
    // An integrated GPU's heaps are all the host's memory, and it may call only a little of it
    // local.
    const bool is_shared = candidate_.info.kind == DeviceKind::integrated;
    const auto heap = std::ranges::max_element(heaps, {}, [&](const vk::MemoryHeap& each) {
        return is_shared || (each.flags & vk::MemoryHeapFlagBits::eDeviceLocal) ? each.size : 0;
    });
    return static_cast<std::uint32_t>(heap - heaps.begin());
}

std::uint32_t Capabilities::budgeted_types() const {
    const std::uint32_t heap = budgeted_heap();
    std::uint32_t types = 0;
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        types |= memory.memoryTypes[type].heapIndex == heap ? 1U << type : 0U;
    }
    return types;
}

std::uint64_t Capabilities::driver_budget(std::uint64_t held) const {
    const std::uint32_t index = budgeted_heap();
    const std::uint64_t size = memory.memoryHeaps[index].size;
    if (!has(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
        return size;
    }
    const auto state = physical_
                           ->getMemoryProperties2<vk::PhysicalDeviceMemoryProperties2,
                                                  vk::PhysicalDeviceMemoryBudgetPropertiesEXT>()
                           .get<vk::PhysicalDeviceMemoryBudgetPropertiesEXT>();
    const std::uint64_t offered = state.heapBudget[index] + held;
    // The driver's count of what is in use may lag behind ours.
    return std::min(
        {size, state.heapBudget[index], offered - std::min(offered, state.heapUsage[index])});
}

void Capabilities::forgo_ray_tracing() {
    candidate_.info.tracers = {Tracer::compute};
    plan_.features.acceleration = {};
    plan_.features.ray_query = {};
    plan_.features.ray_tracing = {};
    ray_tracing.shaderGroupHandleSize = 0;
}

vk::raii::Device Capabilities::create_device() const {
    vulkan::Features features = plan_.features;
    const std::vector<const char*> extensions = features.extensions();
    const float priority = 1.0F;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = queue_family(), .queueCount = 1, .pQueuePriorities = &priority};
    return physical_->createDevice(vk::DeviceCreateInfo{.pNext = features.chain()}
                                       .setQueueCreateInfos(queue)
                                       .setPEnabledExtensionNames(extensions));
}

} // namespace luxel::gpu
