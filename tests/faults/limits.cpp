// A device that has other limits than the real one. The validation layer enforces what is shown
// here.

#include "faults/chain.hpp"
#include "faults/faults.hpp"

#include <algorithm>
#include <vector>

namespace luxel::faults {
namespace {

/// From the specification's table of required limits; those that Luxel could meet.
void tighten(VkPhysicalDeviceLimits& limits) {
    limits.maxImageDimension2D = limits.maxFramebufferWidth = limits.maxFramebufferHeight = 4096;
    std::ranges::fill(limits.maxViewportDimensions, 4096);
    limits.maxUniformBufferRange = limits.maxComputeSharedMemorySize = 16384;
    limits.maxPushConstantsSize = 128;
    limits.maxMemoryAllocationCount = 4096;
    limits.maxSamplerAllocationCount = 4000;
    limits.maxBoundDescriptorSets = 4;
    limits.maxPerStageDescriptorSamplers = limits.maxPerStageDescriptorSampledImages = 16;
    limits.maxDescriptorSetSamplers = limits.maxDescriptorSetSampledImages = 96;
    limits.maxPerStageDescriptorUniformBuffers = 12;
    limits.maxDescriptorSetUniformBuffersDynamic = 8;
    limits.maxPerStageResources = 128;
    limits.maxVertexOutputComponents = limits.maxFragmentInputComponents = 64;
    limits.maxComputeWorkGroupInvocations = 128;
    limits.maxComputeWorkGroupSize[0] = limits.maxComputeWorkGroupSize[1] = 128;
    std::ranges::fill(limits.maxComputeWorkGroupCount, 65535);
    limits.maxDrawIndirectCount = 65535;
    limits.minUniformBufferOffsetAlignment = limits.nonCoherentAtomSize = 256;
}

void pretend(VkPhysicalDeviceProperties& properties) {
    if (settings().least_limits) {
        tighten(properties.limits);
    }
    if (settings().memory == "integrated") {
        properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    }
}

void show_largest_buffer(VkPhysicalDeviceProperties2* properties, VkDeviceSize bytes) {
    if (auto* core = find_in_chain<VkPhysicalDeviceVulkan11Properties>(
            properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES)) {
        core->maxMemoryAllocationSize = bytes;
    }
    if (auto* core = find_in_chain<VkPhysicalDeviceVulkan13Properties>(
            properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES)) {
        core->maxBufferSize = bytes;
    }
}

void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties* properties) {
    LUXEL_NEXT(vkGetPhysicalDeviceProperties, physical, properties);
    pretend(*properties);
}

void get_properties_2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2* properties) {
    LUXEL_NEXT(vkGetPhysicalDeviceProperties2, physical, properties);
    pretend(properties->properties);
    if (settings().largest_buffer != 0) {
        show_largest_buffer(properties, settings().largest_buffer);
    }
    if (!settings().least_limits) {
        return;
    }
    show_largest_buffer(properties, 1U << 30U);
    if (auto* building = find_in_chain<VkPhysicalDeviceAccelerationStructurePropertiesKHR>(
            properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR)) {
        building->minAccelerationStructureScratchOffsetAlignment = 256;
    }
    if (auto* tracing = find_in_chain<VkPhysicalDeviceRayTracingPipelinePropertiesKHR>(
            properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR)) {
        tracing->shaderGroupBaseAlignment = 64;
        tracing->shaderGroupHandleAlignment = 32;
        tracing->maxRayRecursionDepth = 1;
    }
}

void get_format_properties(VkPhysicalDevice physical, VkFormat format,
                           VkFormatProperties* properties) {
    LUXEL_NEXT(vkGetPhysicalDeviceFormatProperties, physical, format, properties);
    if (format == settings().weak_format) {
        properties->optimalTilingFeatures &= ~settings().missing_format_features;
    }
}

VkResult list_extensions(VkPhysicalDevice physical, const char* layer, std::uint32_t* count,
                         VkExtensionProperties* extensions) {
    std::uint32_t offered = 0;
    LUXEL_NEXT(vkEnumerateDeviceExtensionProperties, physical, layer, &offered, nullptr);
    std::vector<VkExtensionProperties> all(offered);
    const VkResult result =
        LUXEL_NEXT(vkEnumerateDeviceExtensionProperties, physical, layer, &offered, all.data());
    std::erase_if(all, [](const VkExtensionProperties& extension) {
        return extension.extensionName == settings().hidden_extension;
    });
    return result == VK_SUCCESS ? enumerate(all, count, extensions) : result;
}

} // namespace

Hooks limit_hooks() {
    return {LUXEL_HOOK(vkGetPhysicalDeviceProperties, get_properties),
            LUXEL_HOOK(vkGetPhysicalDeviceProperties2, get_properties_2),
            LUXEL_HOOK(vkGetPhysicalDeviceFormatProperties, get_format_properties),
            LUXEL_HOOK(vkEnumerateDeviceExtensionProperties, list_extensions)};
}

} // namespace luxel::faults
