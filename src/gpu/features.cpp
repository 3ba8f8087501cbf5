#include "gpu/features.hpp"

#include <map>
#include <utility>

namespace luxel::gpu {
namespace {

/// The one list, for both asking and enabling.
std::map<std::string_view, VkBool32*> features_for(Purpose purpose, vulkan::Features& all) {
    VkPhysicalDeviceFeatures& core = all.core.features;
    switch (purpose) {
    case Purpose::required:
        return {{"shaderInt16", &core.shaderInt16},
                {"shaderInt64", &core.shaderInt64},
                {"storageBuffer16BitAccess", &all.core_11.storageBuffer16BitAccess},
                {"bufferDeviceAddress", &all.core_12.bufferDeviceAddress},
                {"scalarBlockLayout", &all.core_12.scalarBlockLayout},
                {"synchronization2", &all.core_13.synchronization2}};
    case Purpose::textures:
        return {{"shaderSampledImageArrayDynamicIndexing",
                 &core.shaderSampledImageArrayDynamicIndexing},
                {"runtimeDescriptorArray", &all.core_12.runtimeDescriptorArray},
                {"descriptorBindingVariableDescriptorCount",
                 &all.core_12.descriptorBindingVariableDescriptorCount},
                {"shaderSampledImageArrayNonUniformIndexing",
                 &all.core_12.shaderSampledImageArrayNonUniformIndexing}};
    case Purpose::rasterising:
        return {{"multiDrawIndirect", &core.multiDrawIndirect},
                {"drawIndirectFirstInstance", &core.drawIndirectFirstInstance},
                {"dynamicRendering", &all.core_13.dynamicRendering},
                {"shaderDemoteToHelperInvocation", &all.core_13.shaderDemoteToHelperInvocation}};
    case Purpose::ray_query:
        return {{"accelerationStructure", &all.acceleration.accelerationStructure},
                {"rayQuery", &all.ray_query.rayQuery}};
    case Purpose::rt_pipeline:
        return {{"accelerationStructure", &all.acceleration.accelerationStructure},
                {"rayTracingPipeline", &all.ray_tracing.rayTracingPipeline}};
    }
    return {};
}

} // namespace

std::string first_missing(vulkan::Features features, Purpose purpose) {
    for (const auto& [name, is_on] : features_for(purpose, features)) {
        if (*is_on == VK_FALSE) {
            return std::string(name);
        }
    }
    return {};
}

void switch_on(vulkan::Features& features, Purpose purpose) {
    for (const auto& [name, is_on] : features_for(purpose, features)) {
        *is_on = VK_TRUE;
    }
}

} // namespace luxel::gpu

namespace luxel::vulkan {

Features required_features() {
    Features features;
    gpu::switch_on(features, gpu::Purpose::required);
    return features;
}

std::vector<const char*> Features::extensions() const {
    std::vector<const char*> names;
    if (acceleration.accelerationStructure != VK_FALSE) {
        names.push_back(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
        names.push_back(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME);
    }
    if (ray_query.rayQuery != VK_FALSE) {
        names.push_back(VK_KHR_RAY_QUERY_EXTENSION_NAME);
    }
    if (ray_tracing.rayTracingPipeline != VK_FALSE) {
        names.push_back(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    }
    return names;
}

void* Features::chain(void* rest) {
    const auto link = [&](auto& structure, VkStructureType type) {
        structure.sType = type;
        structure.pNext = std::exchange(rest, &structure);
    };
    if (acceleration.accelerationStructure != VK_FALSE) {
        link(acceleration, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR);
    }
    if (ray_query.rayQuery != VK_FALSE) {
        link(ray_query, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR);
    }
    if (ray_tracing.rayTracingPipeline != VK_FALSE) {
        link(ray_tracing, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR);
    }
    link(core_13, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    link(core_12, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    link(core_11, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
    link(core, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    return rest;
}

} // namespace luxel::vulkan
