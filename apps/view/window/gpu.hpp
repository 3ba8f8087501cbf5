#pragma once

// Only gpu.cpp and screen.cpp include this, since Vulkan-Hpp is slow to compile.
#define VULKAN_HPP_NO_CONSTRUCTORS
#include <vulkan/vulkan_raii.hpp>

#include "luxel/vulkan.hpp"
#include "model/swapchain_plan.hpp"

#include <glm/vec2.hpp>

#include <mutex>
#include <vector>

struct GLFWwindow;

namespace luxel::view {

/// A device that both Luxel and the window can use.
struct Gpu {
    Gpu(GLFWwindow* window, const DeviceOptions& options);

    void submit(const vk::SubmitInfo& work, vk::Fence fence = {});
    void wait_idle();
    /// Once the lost one has no swapchain.
    void renew_surface();
    /// Chooses the format and the mode. What a surface offers may change between swapchains.
    void read_surface();

    vk::raii::Context loader;
    vk::raii::Instance instance;
    vk::raii::DebugUtilsMessengerEXT messenger;
    vk::raii::SurfaceKHR surface;
    vulkan::DevicePlan plan;
    vk::raii::PhysicalDevice physical;
    vk::raii::Device device;
    vk::raii::Queue queue;
    /// Pictures are rendered on another thread than the interface.
    std::mutex queue_mutex;
    vk::Format surface_format{};
    vk::PresentModeKHR present_mode{};

private:
    GLFWwindow* window_;
};

/// Holds a picture for as long as the window shows it.
struct Canvas {
    static constexpr vk::Format format = vk::Format::eR8G8B8A8Unorm;

    Canvas(const Gpu& gpu, const glm::uvec2& pixels);

    glm::uvec2 size;
    vk::raii::Image image{nullptr};
    vk::raii::DeviceMemory memory{nullptr};
};

/// A picture from the host, laid out for a Canvas.
struct Upload {
    Upload(const Gpu& gpu, const DisplayImage& picture);

    vk::raii::Buffer buffer;
    vk::raii::DeviceMemory memory;
};

struct Swapchain {
    struct Page {
        vk::Image image;
        vk::raii::ImageView view;
        vk::raii::Framebuffer framebuffer;
        vk::raii::Semaphore drawn;
    };

    Swapchain(const Gpu& gpu, vk::RenderPass pass, const SwapchainPlan& plan);

    vk::Extent2D size;
    vk::raii::SwapchainKHR handle{nullptr};
    std::vector<Page> pages;
};

inline constexpr vk::ImageSubresourceRange whole_image{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};

} // namespace luxel::view
