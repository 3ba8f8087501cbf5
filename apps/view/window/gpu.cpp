#include "window/gpu.hpp"

#include "console.hpp"
#include "luxel/error.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace luxel::view {
namespace {

vk::raii::Instance create_instance(const vk::raii::Context& loader, bool validates) {
    std::uint32_t count = 0;
    const char** for_windows = glfwGetRequiredInstanceExtensions(&count);
    if (for_windows == nullptr) {
        throw DeviceError("no Vulkan driver can draw in a window; `luxel devices` says more");
    }
    std::vector<const char*> extensions(for_windows, for_windows + count);
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    const vk::ApplicationInfo application{.pEngineName = "Luxel", .apiVersion = VK_API_VERSION_1_3};
    vk::InstanceCreateInfo info{.pApplicationInfo = &application};
    if (validates) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
        info.setPNext(&checks).setPEnabledLayerNames(layer);
    }
    return loader.createInstance(info.setPEnabledExtensionNames(extensions));
}

vk::raii::DebugUtilsMessengerEXT create_messenger(const vk::raii::Instance& instance) {
    const auto print = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                          const VkDebugUtilsMessengerCallbackDataEXT* data, void*) -> VkBool32 {
        cli::print_message(fmt::format("error: validation: {}", data->pMessage));
        return VK_FALSE;
    };
    return instance.createDebugUtilsMessengerEXT(
        {.messageSeverity = vk::DebugUtilsMessageSeverityFlagBitsEXT::eError,
         .messageType = vk::DebugUtilsMessageTypeFlagBitsEXT::eValidation,
         .pfnUserCallback = print});
}

vk::raii::SurfaceKHR create_surface(const vk::raii::Instance& instance, GLFWwindow* window) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(*instance, window, nullptr, &surface) != VK_SUCCESS) {
        throw DeviceError("Vulkan cannot draw in the window");
    }
    return {instance, surface};
}

/// A queue family that can draw on the surface: the plan's own, if that can.
std::optional<std::uint32_t> presenting_family(const vk::raii::Instance& instance,
                                               const vulkan::DevicePlan& plan,
                                               vk::SurfaceKHR surface) {
    const vk::raii::PhysicalDevice physical(instance, plan.physical_device);
    if (std::ranges::none_of(physical.enumerateDeviceExtensionProperties(), [](const auto& each) {
            return std::string_view(each.extensionName) == VK_KHR_SWAPCHAIN_EXTENSION_NAME;
        })) {
        return std::nullopt;
    }
    const std::vector<vk::QueueFamilyProperties> families = physical.getQueueFamilyProperties();
    const auto count = static_cast<std::uint32_t>(families.size());
    for (std::uint32_t step = 0; step < count; ++step) {
        const std::uint32_t index = (plan.queue_family + step) % count;
        if ((families[index].queueFlags & vk::QueueFlagBits::eGraphics) &&
            physical.getSurfaceSupportKHR(index, surface) == VK_TRUE) {
            return index;
        }
    }
    return std::nullopt;
}

/// The best GPU of a laptop may have no way to the display. Unless it was asked for, the next best
/// is then taken.
vulkan::DevicePlan plan_for_window(const vk::raii::Instance& instance, vk::SurfaceKHR surface,
                                   const std::string& selector) {
    vulkan::DevicePlan plan = vulkan::plan_device(*instance, selector);
    const vk::raii::PhysicalDevice best(instance, plan.physical_device);
    std::optional<std::uint32_t> family = presenting_family(instance, plan, surface);
    const std::string refusal =
        fmt::format("{} cannot draw on this display", best.getProperties().deviceName.data());
    if (!family && selector.empty()) {
        std::vector<DeviceInfo> others = list_devices();
        std::erase_if(others, [](const DeviceInfo& other) { return other.tracers.empty(); });
        std::ranges::stable_sort(others, {}, &DeviceInfo::kind);
        for (const DeviceInfo& other : others) {
            plan = vulkan::plan_device(*instance, other.uuid);
            family = presenting_family(instance, plan, surface);
            if (family) {
                cli::print_message(fmt::format("{}, so this runs on {}", refusal, other.name));
                break;
            }
        }
    }
    if (!family) {
        throw DeviceError(refusal + "; pick another with --device, or use `luxel render`");
    }
    plan.queue_family = *family;
    return plan;
}

vk::raii::Device create_device(const vk::raii::PhysicalDevice& physical, vulkan::DevicePlan plan) {
    std::vector<const char*> extensions = plan.features.extensions();
    extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    const float priority = 1.0F;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = plan.queue_family, .queueCount = 1, .pQueuePriorities = &priority};
    return physical.createDevice(vk::DeviceCreateInfo{.pNext = plan.features.chain()}
                                     .setQueueCreateInfos(queue)
                                     .setPEnabledExtensionNames(extensions));
}

/// Pictures and the interface hold sRGB values already, which an sRGB format would encode again.
vk::Format choose_format(const vk::raii::PhysicalDevice& physical, vk::SurfaceKHR surface) {
    using Feature = vk::FormatFeatureFlagBits;
    constexpr auto uses =
        Feature::eBlitDst | Feature::eTransferDst | Feature::eColorAttachmentBlend;
    for (const vk::SurfaceFormatKHR& offer : physical.getSurfaceFormatsKHR(surface)) {
        using enum vk::Format;
        const bool is_plain = offer.format == eB8G8R8A8Unorm || offer.format == eR8G8B8A8Unorm ||
                              offer.format == eA2R10G10B10UnormPack32 ||
                              offer.format == eA2B10G10R10UnormPack32;
        if (is_plain && offer.colorSpace == vk::ColorSpaceKHR::eSrgbNonlinear &&
            (physical.getFormatProperties(offer.format).optimalTilingFeatures & uses) == uses) {
            return offer.format;
        }
    }
    throw DeviceError("the display offers no plain format of 8 or 10 bits");
}

vk::PresentModeKHR choose_present_mode(const vk::raii::PhysicalDevice& physical,
                                       vk::SurfaceKHR surface) {
    using enum vk::PresentModeKHR;
    return std::ranges::count(physical.getSurfacePresentModesKHR(surface), eMailbox) > 0 ? eMailbox
                                                                                         : eFifo;
}

/// From the largest heap that will do, since the first may be a small carve-out or window.
vk::raii::DeviceMemory allocate(const Gpu& gpu, const vk::MemoryRequirements& needs,
                                vk::MemoryPropertyFlags wanted) {
    const vk::PhysicalDeviceMemoryProperties offered = gpu.physical.getMemoryProperties();
    // Vulkan promises a type for each of this file's two uses.
    vk::MemoryAllocateInfo info{.allocationSize = needs.size};
    vk::DeviceSize largest = 0;
    for (std::uint32_t type = 0; type < offered.memoryTypeCount; ++type) {
        const auto [flags, heap] = offered.memoryTypes[type];
        if ((needs.memoryTypeBits >> type & 1U) != 0 && (flags & wanted) == wanted &&
            offered.memoryHeaps[heap].size > largest) {
            largest = offered.memoryHeaps[heap].size;
            info.memoryTypeIndex = type;
        }
    }
    return gpu.device.allocateMemory(info);
}

/// A display allows windows that the device cannot draw.
void check_size(const Gpu& gpu, const glm::uvec2& size) {
    const vk::PhysicalDeviceLimits limits = gpu.physical.getProperties().limits;
    const glm::uvec2 most{std::min(limits.maxFramebufferWidth, limits.maxImageDimension2D),
                          std::min(limits.maxFramebufferHeight, limits.maxImageDimension2D)};
    if (size.x > most.x || size.y > most.y) {
        throw DeviceError(fmt::format("the device draws at most {}x{} pixels; use a smaller window",
                                      most.x, most.y));
    }
}

} // namespace

Gpu::Gpu(GLFWwindow* window, const DeviceOptions& options)
    : instance(create_instance(loader, options.validate)),
      messenger(options.validate ? create_messenger(instance) : nullptr),
      surface(create_surface(instance, window)),
      plan(plan_for_window(instance, *surface, options.selector)),
      physical(instance, plan.physical_device), device(create_device(physical, plan)),
      queue(device, plan.queue_family, 0), window_(window) {
    read_surface();
}

void Gpu::read_surface() {
    if (physical.getSurfaceSupportKHR(plan.queue_family, *surface) == VK_FALSE) {
        throw DeviceError("the device can no longer draw on this display; start the viewer again");
    }
    surface_format = choose_format(physical, *surface);
    present_mode = choose_present_mode(physical, *surface);
}

void Gpu::renew_surface() {
    // A window has one surface at a time.
    surface = nullptr;
    surface = create_surface(instance, window_);
}

void Gpu::submit(const vk::SubmitInfo& work, vk::Fence fence) {
    const std::scoped_lock lock(queue_mutex);
    queue.submit(work, fence);
}

void Gpu::wait_idle() {
    const std::scoped_lock lock(queue_mutex);
    // A lost device is idle too, and the next submission reports it.
    vkQueueWaitIdle(*queue);
}

Canvas::Canvas(const Gpu& gpu, const glm::uvec2& pixels) : size(pixels) {
    check_size(gpu, size);
    image = gpu.device.createImage(
        {.imageType = vk::ImageType::e2D,
         .format = format,
         .extent = {size.x, size.y, 1},
         .mipLevels = 1,
         .arrayLayers = 1,
         .usage = vk::ImageUsageFlagBits::eTransferSrc | vk::ImageUsageFlagBits::eTransferDst});
    memory = allocate(gpu, image.getMemoryRequirements(), vk::MemoryPropertyFlagBits::eDeviceLocal);
    image.bindMemory(*memory, 0);
}

Upload::Upload(const Gpu& gpu, const DisplayImage& picture)
    : buffer(gpu.device,
             {.size = 4 * picture.pixel_count(), .usage = vk::BufferUsageFlagBits::eTransferSrc}),
      memory(allocate(gpu, buffer.getMemoryRequirements(),
                      vk::MemoryPropertyFlagBits::eHostVisible |
                          vk::MemoryPropertyFlagBits::eHostCoherent)) {
    buffer.bindMemory(*memory, 0);
    auto* texel = static_cast<std::uint8_t*>(memory.mapMemory(0, VK_WHOLE_SIZE));
    for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
        texel = std::copy_n(&picture.values[pixel * picture.channels], 3, texel);
        *texel++ = UINT8_MAX;
    }
}

Swapchain::Swapchain(const Gpu& gpu, vk::RenderPass pass, const SwapchainPlan& plan)
    : size{plan.size.x, plan.size.y} {
    check_size(gpu, plan.size);
    handle = gpu.device.createSwapchainKHR(
        {.surface = *gpu.surface,
         .minImageCount = plan.image_count,
         .imageFormat = gpu.surface_format,
         .imageExtent = size,
         .imageArrayLayers = 1,
         .imageUsage = vk::ImageUsageFlags(SwapchainPlan::usage),
         .preTransform = static_cast<vk::SurfaceTransformFlagBitsKHR>(plan.transform),
         .compositeAlpha = static_cast<vk::CompositeAlphaFlagBitsKHR>(plan.alpha),
         .presentMode = gpu.present_mode,
         .clipped = VK_TRUE});
    for (const auto image : handle.getImages()) {
        vk::raii::ImageView view(gpu.device, {.image = image,
                                              .viewType = vk::ImageViewType::e2D,
                                              .format = gpu.surface_format,
                                              .subresourceRange = whole_image});
        vk::raii::Framebuffer framebuffer(gpu.device, {.renderPass = pass,
                                                       .attachmentCount = 1,
                                                       .pAttachments = &*view,
                                                       .width = size.width,
                                                       .height = size.height,
                                                       .layers = 1});
        pages.push_back(
            {image, std::move(view), std::move(framebuffer), gpu.device.createSemaphore({})});
    }
}

} // namespace luxel::view
