#include "gpu/capabilities.hpp"

#include "gpu/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace luxel::gpu {
namespace {

constexpr std::uint32_t nvidia_vendor = 0x10DE;
constexpr std::uint32_t most_textures = 1U << 16U;

using Features =
    vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                       vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features>;

using NamedFeatures = std::map<std::string_view, vk::Bool32*>;

Features features_of(const vk::raii::PhysicalDevice& physical) {
    return physical
        .getFeatures2<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                      vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features>();
}

/// The name of one that is not supported, if any.
std::string first_missing(const NamedFeatures& features) {
    for (const auto& [name, supported] : features) {
        if (*supported == VK_FALSE) {
            return std::string(name);
        }
    }
    return {};
}

/// The one list of required features, for both asking and enabling.
NamedFeatures required_features(Features& features) {
    auto& core = features.get<vk::PhysicalDeviceFeatures2>().features;
    auto& core_11 = features.get<vk::PhysicalDeviceVulkan11Features>();
    auto& core_12 = features.get<vk::PhysicalDeviceVulkan12Features>();
    auto& core_13 = features.get<vk::PhysicalDeviceVulkan13Features>();
    return {{"shaderInt16", &core.shaderInt16},
            {"shaderInt64", &core.shaderInt64},
            {"storageBuffer16BitAccess", &core_11.storageBuffer16BitAccess},
            {"bufferDeviceAddress", &core_12.bufferDeviceAddress},
            {"scalarBlockLayout", &core_12.scalarBlockLayout},
            {"synchronization2", &core_13.synchronization2}};
}

/// Those that scenes with textures need as well.
std::array<vk::Bool32*, 3> texture_features(Features& features) {
    auto& core_12 = features.get<vk::PhysicalDeviceVulkan12Features>();
    return {&core_12.runtimeDescriptorArray, &core_12.descriptorBindingVariableDescriptorCount,
            &core_12.shaderSampledImageArrayNonUniformIndexing};
}

/// Those that rasterising needs as well.
NamedFeatures raster_features(Features& features) {
    auto& core = features.get<vk::PhysicalDeviceFeatures2>().features;
    auto& core_13 = features.get<vk::PhysicalDeviceVulkan13Features>();
    return {{"multiDrawIndirect", &core.multiDrawIndirect},
            {"drawIndirectFirstInstance", &core.drawIndirectFirstInstance},
            {"dynamicRendering", &core_13.dynamicRendering},
            {"shaderDemoteToHelperInvocation", &core_13.shaderDemoteToHelperInvocation}};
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

Capabilities::Capabilities(const vk::raii::PhysicalDevice& physical, std::uint32_t index)
    : properties(physical.getProperties()), memory(physical.getMemoryProperties()),
      physical_(&physical) {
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

    const std::string missing = find_queue_family() ? read_features() : "a timed compute queue";
    if (!missing.empty()) {
        info.unusable_because = "lacks " + missing;
        return;
    }
    // That is Debian 12's lavapipe, 22.3, which crashes on the tracing shaders.
    if (info.kind == DeviceKind::cpu && max_textures == 0) {
        info.unusable_because =
            "is too old; with micromamba, mamba or conda on PATH, ./run installs a newer one";
        return;
    }
    missing_for_rasterising = read_raster_support();
    info.can_rasterise = missing_for_rasterising.empty();
    info.tracers = {Tracer::compute};
    if (has(VK_KHR_RAY_QUERY_EXTENSION_NAME)) {
        info.tracers.push_back(Tracer::ray_query);
    }
    if (has(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME)) {
        info.tracers.push_back(Tracer::rt_pipeline);
    }
}

void Capabilities::read_properties() {
    properties_11 = properties_of<vk::PhysicalDeviceVulkan11Properties>(*physical_);
    candidate_.info.uuid = uuid_text(properties_11.deviceUUID);
    const auto driver = properties_of<vk::PhysicalDeviceDriverProperties>(*physical_);
    candidate_.info.driver =
        fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());

    if (properties.vendorID == nvidia_vendor && has(VK_EXT_PCI_BUS_INFO_EXTENSION_NAME)) {
        const auto pci = properties_of<vk::PhysicalDevicePCIBusInfoPropertiesEXT>(*physical_);
        candidate_.cuda_order = (std::uint64_t{pci.pciDomain} << 32U) | (pci.pciBus << 16U) |
                                (pci.pciDevice << 8U) | pci.pciFunction;
    }
    if (has(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME)) {
        acceleration = properties_of<decltype(acceleration)>(*physical_);
    }
    if (has(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME)) {
        ray_tracing = properties_of<decltype(ray_tracing)>(*physical_);
    }
}

bool Capabilities::has(Tracer tracer) const {
    return std::ranges::count(candidate_.info.tracers, tracer) != 0;
}

/// Prefers one that can also draw.
bool Capabilities::find_queue_family() {
    using Flag = vk::QueueFlagBits;
    const auto families = physical_->getQueueFamilyProperties();
    for (const auto wanted : {Flag::eCompute | Flag::eGraphics, vk::QueueFlags(Flag::eCompute)}) {
        for (queue_family_ = 0; queue_family_ < families.size(); ++queue_family_) {
            const vk::QueueFamilyProperties& family = families[queue_family_];
            if ((family.queueFlags & wanted) == wanted && family.timestampValidBits != 0) {
                timestamp_mask = ~std::uint64_t{0} >> (64 - family.timestampValidBits);
                return true;
            }
        }
    }
    return false;
}

/// Returns the name of a required feature that is missing, if any.
std::string Capabilities::read_features() {
    Features features = features_of(*physical_);
    if (std::ranges::all_of(texture_features(features),
                            [](const vk::Bool32* has) { return *has == VK_TRUE; })) {
        const vk::PhysicalDeviceLimits& limits = properties.limits;
        // The same stage also holds the constant buffers.
        max_textures =
            std::min({most_textures, limits.maxPerStageDescriptorSamplers,
                      limits.maxPerStageDescriptorSampledImages, limits.maxDescriptorSetSamplers,
                      limits.maxDescriptorSetSampledImages, limits.maxPerStageResources - 16});
    }
    return first_missing(required_features(features));
}

/// Returns what rasterising needs and the device lacks, if anything.
std::string Capabilities::read_raster_support() const {
    if (!(physical_->getQueueFamilyProperties()[queue_family_].queueFlags &
          vk::QueueFlagBits::eGraphics)) {
        return "a graphics queue";
    }
    if (!(physical_->getFormatProperties(depth_format).optimalTilingFeatures &
          vk::FormatFeatureFlagBits::eDepthStencilAttachment)) {
        return "a 32-bit float depth buffer";
    }
    Features features = features_of(*physical_);
    return first_missing(raster_features(features));
}

std::uint64_t Capabilities::driver_budget(std::uint64_t held) const {
    const auto heaps = std::span(memory.memoryHeaps).first(memory.memoryHeapCount);
    const auto heap = std::ranges::max_element(heaps, {}, [](const vk::MemoryHeap& candidate) {
        return (candidate.flags & vk::MemoryHeapFlagBits::eDeviceLocal) ? candidate.size : 0;
    });
    if (!has(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
        return heap->size;
    }
    const auto state = physical_
                           ->getMemoryProperties2<vk::PhysicalDeviceMemoryProperties2,
                                                  vk::PhysicalDeviceMemoryBudgetPropertiesEXT>()
                           .get<vk::PhysicalDeviceMemoryBudgetPropertiesEXT>();
    const auto index = static_cast<std::size_t>(heap - heaps.begin());
    const std::uint64_t offered = state.heapBudget[index] + held;
    return std::min(heap->size, offered - std::min(offered, state.heapUsage[index]));
}

vk::raii::Device Capabilities::create_device() const {
    Features features;
    for (const auto& [name, enabled] : required_features(features)) {
        *enabled = VK_TRUE;
    }
    for (vk::Bool32* enabled : texture_features(features)) {
        *enabled = max_textures > 0 ? VK_TRUE : VK_FALSE;
    }
    for (const auto& [name, enabled] : raster_features(features)) {
        *enabled = candidate_.info.can_rasterise ? VK_TRUE : VK_FALSE;
    }
    std::vector<const char*> extensions;
    void* chain = &features.get<vk::PhysicalDeviceFeatures2>();
    const auto enable = [&](const char* extension, auto& feature) {
        extensions.push_back(extension);
        feature.pNext = std::exchange(chain, &feature);
    };
    vk::PhysicalDeviceAccelerationStructureFeaturesKHR structures{.accelerationStructure = VK_TRUE};
    vk::PhysicalDeviceRayQueryFeaturesKHR queries{.rayQuery = VK_TRUE};
    vk::PhysicalDeviceRayTracingPipelineFeaturesKHR pipelines{.rayTracingPipeline = VK_TRUE};
    if (has(Tracer::ray_query) || has(Tracer::rt_pipeline)) {
        extensions.push_back(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME);
        enable(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME, structures);
    }
    if (has(Tracer::ray_query)) {
        enable(VK_KHR_RAY_QUERY_EXTENSION_NAME, queries);
    }
    if (has(Tracer::rt_pipeline)) {
        enable(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME, pipelines);
    }

    const float priority = 1.0F;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = queue_family_, .queueCount = 1, .pQueuePriorities = &priority};
    return physical_->createDevice(
        vk::DeviceCreateInfo{.pNext = chain}.setQueueCreateInfos(queue).setPEnabledExtensionNames(
            extensions));
}

} // namespace luxel::gpu
