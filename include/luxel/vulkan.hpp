#pragma once

#include "luxel/camera.hpp"
#include "luxel/device.hpp"
#include "luxel/renderer.hpp"
#include "luxel/settings.hpp"

#include <glm/vec2.hpp>
#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string_view>
#include <vector>

/// For a host program that has Vulkan objects of its own. Its instance needs Vulkan 1.3, and no
/// extension.
namespace luxel::vulkan {

/// What is switched on in a device. A host may add features of its own.
struct Features {
    VkPhysicalDeviceFeatures2 core{};
    VkPhysicalDeviceVulkan11Features core_11{};
    VkPhysicalDeviceVulkan12Features core_12{};
    VkPhysicalDeviceVulkan13Features core_13{};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR acceleration{};
    VkPhysicalDeviceRayQueryFeaturesKHR ray_query{};
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR ray_tracing{};

    /// The device extensions that these features need.
    [[nodiscard]] std::vector<const char*> extensions() const;
    /// Links the structures in front of `rest`, for VkDeviceCreateInfo::pNext.
    [[nodiscard]] void* chain(void* rest = nullptr);
};

/// The least that Luxel runs on: the compute tracer, without textures or rasterising.
[[nodiscard]] Features required_features();

/// How to make a device for Luxel.
struct DevicePlan {
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    /// Any family with compute and timestamps will do. This one has graphics too, if any has.
    std::uint32_t queue_family = 0;
    /// All that the device has and Luxel can use. Whatever is not required may be switched off.
    Features features;
};

/// Throws a DeviceError that names what the device lacks.
[[nodiscard]] DevicePlan plan_device(VkInstance instance, VkPhysicalDevice physical_device);
/// For the device that DeviceOptions::selector would pick.
[[nodiscard]] DevicePlan plan_device(VkInstance instance, std::string_view selector = {});

struct HostDevice {
    VkInstance instance = VK_NULL_HANDLE;
    /// As `device` was made.
    DevicePlan plan;
    VkDevice device = VK_NULL_HANDLE;
    /// Of the plan's family. Luxel submits to it only within the host's calls.
    VkQueue queue = VK_NULL_HANDLE;
    /// If set, it is locked around each submission, so that other threads can share the queue.
    std::mutex* queue_mutex = nullptr;
    Budget budget;
    /// As in DeviceOptions.
    std::filesystem::path shader_folder;
    std::filesystem::path cache_folder;
};

/// Luxel destroys none of the host's objects. They must outlive the result and its renderers.
/// Throws a DeviceError that names a required feature that is off.
[[nodiscard]] Device adopt_device(const HostDevice& host);

struct Handles {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    VkQueue queue = VK_NULL_HANDLE;
};

/// A device that Luxel opened has the features of `plan_device`. What the host makes on it must be
/// destroyed before the last Device or Renderer is.
[[nodiscard]] Handles handles_of(const Device& device);

struct Semaphore {
    VkSemaphore handle = VK_NULL_HANDLE;
    /// For a timeline semaphore.
    std::uint64_t value = 0;
};

/// An image on the renderer's device, with one sample and VK_IMAGE_USAGE_TRANSFER_DST_BIT, that its
/// queue family may use. The first level and layer are overwritten, whatever their layout.
struct Target {
    VkImage image = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    /// The picture is stretched to it.
    VkExtent2D size{};
    VkImageLayout final_layout = VK_IMAGE_LAYOUT_GENERAL;
    /// Other work on Luxel's queue needs no semaphores: barriers order it before and after.
    std::vector<Semaphore> wait;
    std::vector<Semaphore> signal;
};

/// Queues a copy of what Renderer::display_image would give. In realtime it does not wait for the
/// device. If it throws, no semaphore is touched.
///
/// R8G8B8A8 and B8G8R8A8, as UNORM or SRGB, and A2B10G10R10 and A2R10G10B10 as UNORM, all get sRGB
/// values. R16G16B16A16_SFLOAT and R32G32B32A32_SFLOAT get linear ones. Alpha is 1.
void write_picture(Renderer& renderer, const Target& target, const DisplaySettings& display = {});

/// The same for Renderer::image times two to the power of `exposure`, into one of the two float
/// formats. Half floats stop at 65,504.
void write_radiance(Renderer& renderer, const Target& target, float exposure = 0.0F);

/// One of Luxel's images, in VK_IMAGE_LAYOUT_GENERAL. It can be sampled and copied, and used as a
/// storage image if the device allows that of its format.
struct FrameImage {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
};

/// What a denoiser needs of one realtime frame. docs/denoisers.md defines the images.
struct Guides {
    FrameImage noisy;
    /// In these two, the hit distance follows the radiance.
    FrameImage diffuse;
    FrameImage specular;
    FrameImage emission;
    FrameImage normal_roughness;
    FrameImage diffuse_albedo;
    FrameImage specular_albedo;
    FrameImage view_depth;
    FrameImage mirror_distance;
    FrameImage motion;
    FrameImage packed_normal;

    VkExtent2D size{};
    /// Grows whenever the renderer has made new images. None of its work then uses the old ones.
    std::uint64_t generation = 0;
    std::uint32_t frame_number = 0;
    /// From the pixels' centres to the frame's camera rays, in pixels right and down.
    glm::vec2 jitter{0.0F};
    /// Nothing of earlier frames holds.
    bool restarts = false;
    Camera camera;
    Camera last_camera;
};

/// Queues the filling of the guides for the frame that was queued last. Later work on Luxel's queue
/// may read them; other queues of its family wait for `signal`. They keep their contents until the
/// next call or host-denoised frame, and live until the renderer's next scene or settings.
[[nodiscard]] Guides guides(Renderer& renderer, const std::vector<Semaphore>& signal = {});

/// Records commands that write each pixel's radiance into `output`, which is R32G32B32A32_SFLOAT.
/// Luxel places barriers before and after them. It must not call the renderer.
using DenoiserCallback =
    std::function<void(VkCommandBuffer commands, const Guides& guides, const FrameImage& output)>;

/// With Denoiser::host, `denoiser` is called within each frame that the renderer queues from now
/// on, whatever its scene and other settings. Up to three such frames run at once.
void set_denoiser(Renderer& renderer, DenoiserCallback denoiser);

} // namespace luxel::vulkan
