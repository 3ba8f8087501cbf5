#pragma once

#include "gpu/device_choice.hpp"
#include "gpu/vulkan.hpp"
#include "luxel/vulkan.hpp"

#include <set>

namespace luxel::gpu {

/// Of Attachments. Every device with a graphics queue draws into the first.
inline constexpr vk::Format color_format = vk::Format::eR32G32B32A32Uint;
inline constexpr vk::Format depth_format = vk::Format::eD32Sfloat;

/// What a physical device offers, and what Luxel switches on in it.
class Capabilities {
public:
    /// `made_with` limits it to what a host's device has on.
    Capabilities(const vk::raii::PhysicalDevice& physical, std::uint32_t index,
                 const vulkan::DevicePlan* made_with = nullptr);

    [[nodiscard]] const Candidate& candidate() const { return candidate_; }
    [[nodiscard]] std::uint32_t queue_family() const { return plan_.queue_family; }
    [[nodiscard]] const vulkan::DevicePlan& plan() const { return plan_; }
    [[nodiscard]] const vk::raii::PhysicalDevice& physical() const { return *physical_; }

    /// The free bytes of the heap that scenes lie in, plus the `held` bytes that are ours already.
    [[nodiscard]] std::uint64_t driver_budget(std::uint64_t held) const;
    /// A bit for each memory type of that heap.
    [[nodiscard]] std::uint32_t budgeted_types() const;

    /// Leaves only the compute tracer.
    void forgo_ray_tracing();
    [[nodiscard]] vk::raii::Device create_device() const;

    vk::PhysicalDeviceProperties properties;
    vk::PhysicalDeviceMemoryProperties memory;
    vk::PhysicalDeviceAccelerationStructurePropertiesKHR acceleration;
    vk::PhysicalDeviceRayTracingPipelinePropertiesKHR ray_tracing;
    std::uint64_t timestamp_mask = 0;
    /// Of the memory behind any resource.
    std::uint64_t largest_allocation = 0;
    std::uint64_t largest_buffer = 0;
    /// Zero without descriptor indexing.
    std::uint32_t max_textures = 0;
    /// Empty if it can rasterise.
    std::string missing_for_rasterising;

private:
    [[nodiscard]] bool has(const char* extension) const { return extensions_.contains(extension); }
    [[nodiscard]] std::uint32_t budgeted_heap() const;
    [[nodiscard]] bool find_queue_family(const vulkan::DevicePlan* made_with);
    [[nodiscard]] std::string read_raster_support(const vulkan::Features& offered) const;
    void read_properties();
    void choose_features(const vulkan::Features& offered);

    const vk::raii::PhysicalDevice* physical_;
    std::set<std::string, std::less<>> extensions_;
    vk::PhysicalDeviceVulkan11Properties properties_11_;
    vulkan::DevicePlan plan_;
    Candidate candidate_;
};

} // namespace luxel::gpu
