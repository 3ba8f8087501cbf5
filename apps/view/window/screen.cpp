#include "window/screen.hpp"

#include "luxel/error.hpp"
#include "window/gpu.hpp"

#include <backends/imgui_impl_vulkan.h>
#include <fmt/core.h>

#include <array>
#include <new>
#include <optional>
#include <tuple>
#include <utility>

namespace luxel::view {
namespace {

using Layout = vk::ImageLayout;
using Stage = vk::PipelineStageFlagBits;
using Access = vk::AccessFlagBits;

constexpr std::uint32_t frames_in_flight = 2;
/// A hidden window may get no image back, and must still answer a signal.
constexpr std::uint64_t longest_acquire_nanoseconds = 250'000'000;
constexpr vk::ImageSubresourceLayers first_layer{vk::ImageAspectFlagBits::eColor, 0, 0, 1};

template <typename Action> auto translating_errors(const Action& action) {
    try {
        return action();
    } catch (const vk::DeviceLostError&) {
        throw DeviceLostError(
            "the device was lost while it drew the window; start the viewer again");
    } catch (const vk::OutOfDeviceMemoryError&) {
        throw DeviceError("the device has no memory left for the window; close other programs, or "
                          "lower --size, --scale or --budget");
    } catch (const vk::OutOfHostMemoryError&) {
        throw std::bad_alloc();
    } catch (const vk::SurfaceLostKHRError&) {
        throw DeviceError("the driver has lost the window; start the viewer again");
    } catch (const vk::SystemError& error) {
        throw DeviceError(fmt::format("the Vulkan driver failed: {}", error.what()));
    }
}

/// Draws over what a transfer has left in the image.
vk::raii::RenderPass create_pass(const Gpu& gpu) {
    const vk::AttachmentDescription page{.format = gpu.surface_format,
                                         .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                                         .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                                         .initialLayout = Layout::eTransferDstOptimal,
                                         .finalLayout = Layout::ePresentSrcKHR};
    const vk::AttachmentReference color{0, Layout::eColorAttachmentOptimal};
    const auto subpass = vk::SubpassDescription{}.setColorAttachments(color);
    const vk::SubpassDependency after_transfer{.srcSubpass = VK_SUBPASS_EXTERNAL,
                                               .srcStageMask = Stage::eTransfer,
                                               .dstStageMask = Stage::eColorAttachmentOutput,
                                               .srcAccessMask = Access::eTransferWrite,
                                               .dstAccessMask = Access::eColorAttachmentRead |
                                                                Access::eColorAttachmentWrite};
    return gpu.device.createRenderPass(
        vk::RenderPassCreateInfo{}.setAttachments(page).setSubpasses(subpass).setDependencies(
            after_transfer));
}

vk::raii::DescriptorPool create_font_pool(const Gpu& gpu) {
    const vk::DescriptorPoolSize font{vk::DescriptorType::eCombinedImageSampler, 1};
    return gpu.device.createDescriptorPool(
        vk::DescriptorPoolCreateInfo{.maxSets = 1}.setPoolSizes(font));
}

void between_transfers(const vk::raii::CommandBuffer& commands, vk::Image image, Layout from,
                       Layout to) {
    commands.pipelineBarrier(
        Stage::eTransfer, Stage::eTransfer, {}, {}, {},
        vk::ImageMemoryBarrier{.srcAccessMask = Access::eTransferWrite,
                               .dstAccessMask = Access::eTransferRead | Access::eTransferWrite,
                               .oldLayout = from,
                               .newLayout = to,
                               .image = image,
                               .subresourceRange = whole_image});
}

void copy(const vk::raii::CommandBuffer& commands, const Upload& upload, const Canvas& canvas) {
    between_transfers(commands, *canvas.image, Layout::eUndefined, Layout::eTransferDstOptimal);
    commands.copyBufferToImage(
        *upload.buffer, *canvas.image, Layout::eTransferDstOptimal,
        vk::BufferImageCopy{.imageSubresource = first_layer,
                            .imageExtent = {canvas.size.x, canvas.size.y, 1}});
    between_transfers(commands, *canvas.image, Layout::eTransferDstOptimal,
                      Layout::eTransferSrcOptimal);
}

void stretch(const vk::raii::CommandBuffer& commands, const Canvas& canvas, vk::Image page,
             const vk::Extent2D& size) {
    vk::ImageBlit blit{.srcSubresource = first_layer, .dstSubresource = first_layer};
    blit.srcOffsets[1] =
        vk::Offset3D{static_cast<int>(canvas.size.x), static_cast<int>(canvas.size.y), 1};
    blit.dstOffsets[1] =
        vk::Offset3D{static_cast<int>(size.width), static_cast<int>(size.height), 1};
    commands.blitImage(*canvas.image, Layout::eTransferSrcOptimal, page,
                       Layout::eTransferDstOptimal, blit, vk::Filter::eLinear);
}

/// Ends Dear ImGui's use of the device, however far that has been set up.
struct InterfaceBackEnd {
    InterfaceBackEnd() = default;
    InterfaceBackEnd(const InterfaceBackEnd&) = delete;
    InterfaceBackEnd& operator=(const InterfaceBackEnd&) = delete;
    ~InterfaceBackEnd() {
        if (!is_drawing) {
            ImGui_ImplVulkan_Shutdown();
        }
    }

    /// After a failure to grow a buffer, it would free the old one again.
    bool is_drawing = false;
};

/// What one frame uses until the device has finished it.
struct Frame {
    vk::raii::CommandBuffer commands;
    vk::raii::Semaphore acquired;
    vk::raii::Fence finished;
    std::shared_ptr<Canvas> canvas;
    std::optional<Upload> upload;
};

} // namespace

class Screen::State {
public:
    State(const Window& window, const DeviceOptions& options);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { gpu.wait_idle(); }

    bool present(const glm::uvec2& window_pixels);

    Gpu gpu;
    Device device;
    std::shared_ptr<Canvas> target;
    std::shared_ptr<Canvas> shown;
    /// For `shown`, with the next frame.
    std::optional<Upload> upload;

private:
    /// For the surface's format. No work may be pending.
    void set_up_interface();
    /// False while the surface has no area.
    bool fit_swapchain(const glm::uvec2& window_pixels);
    bool present_page();
    void draw(Frame& frame, const Swapchain::Page& page);

    vk::raii::RenderPass pass_{nullptr};
    vk::Format pass_format_{};
    vk::raii::DescriptorPool font_pool_{nullptr};
    vk::raii::CommandPool command_pool_;
    std::vector<Frame> frames_;
    std::optional<InterfaceBackEnd> back_end_;
    std::size_t frame_count_ = 0;
    std::optional<Swapchain> swapchain_;
    /// The surface may have insisted on another size than this.
    glm::uvec2 window_pixels_{0};
    bool is_outdated_ = true;
    /// A swapchain that is suboptimal from the start would be no better for being made again.
    bool has_been_optimal_ = false;
    /// Since the last picture that was presented.
    bool has_lost_surface_ = false;
};

Screen::State::State(const Window& window, const DeviceOptions& options)
    : gpu(window.handle(), options),
      device(vulkan::adopt_device({.instance = *gpu.instance,
                                   .plan = gpu.plan,
                                   .device = *gpu.device,
                                   .queue = *gpu.queue,
                                   .queue_mutex = &gpu.queue_mutex,
                                   .budget = options.budget,
                                   .shader_folder = options.shader_folder,
                                   .cache_folder = options.cache_folder})),
      command_pool_(gpu.device, {.flags = vk::CommandPoolCreateFlagBits::eResetCommandBuffer,
                                 .queueFamilyIndex = gpu.plan.queue_family}) {
    for (vk::raii::CommandBuffer& commands : gpu.device.allocateCommandBuffers(
             {.commandPool = *command_pool_, .commandBufferCount = frames_in_flight})) {
        frames_.push_back({std::move(commands), gpu.device.createSemaphore({}),
                           gpu.device.createFence({.flags = vk::FenceCreateFlagBits::eSignaled})});
    }
    set_up_interface();
}

void Screen::State::set_up_interface() {
    back_end_.reset();
    pass_ = create_pass(gpu);
    pass_format_ = gpu.surface_format;
    font_pool_ = create_font_pool(gpu);
    ImGui_ImplVulkan_InitInfo info{.Instance = *gpu.instance,
                                   .PhysicalDevice = *gpu.physical,
                                   .Device = *gpu.device,
                                   .QueueFamily = gpu.plan.queue_family,
                                   .Queue = *gpu.queue,
                                   .DescriptorPool = *font_pool_,
                                   .MinImageCount = frames_in_flight,
                                   .ImageCount = frames_in_flight,
                                   .CheckVkResultFn = [](VkResult result) {
                                       vk::resultCheck(static_cast<vk::Result>(result),
                                                       "Dear ImGui");
                                   }};
    back_end_.emplace();
    ImGui_ImplVulkan_Init(&info, *pass_);
    const vk::raii::CommandBuffer& commands = frames_.front().commands;
    commands.begin({});
    ImGui_ImplVulkan_CreateFontsTexture(*commands);
    commands.end();
    gpu.submit(vk::SubmitInfo{}.setCommandBuffers(*commands));
    gpu.wait_idle();
    ImGui_ImplVulkan_DestroyFontUploadObjects();
}

bool Screen::State::present(const glm::uvec2& window_pixels) {
    try {
        return fit_swapchain(window_pixels) && present_page();
    } catch (const vk::OutOfDateKHRError&) {
        is_outdated_ = true;
    } catch (const vk::SurfaceLostKHRError&) {
        if (std::exchange(has_lost_surface_, true)) {
            throw;
        }
        gpu.wait_idle();
        swapchain_.reset();
        gpu.renew_surface();
    }
    return false;
}

bool Screen::State::fit_swapchain(const glm::uvec2& window_pixels) {
    if (swapchain_ && !is_outdated_ && window_pixels_ == window_pixels) {
        return true;
    }
    gpu.wait_idle();
    swapchain_.reset();
    gpu.read_surface();
    if (gpu.surface_format != pass_format_) {
        set_up_interface();
    }
    const std::optional<SwapchainPlan> plan =
        plan_swapchain(gpu.physical.getSurfaceCapabilitiesKHR(*gpu.surface), window_pixels);
    if (plan) {
        swapchain_.emplace(gpu, *pass_, *plan);
        window_pixels_ = window_pixels;
        is_outdated_ = has_been_optimal_ = false;
    }
    return plan.has_value();
}

bool Screen::State::present_page() {
    Frame& frame = frames_[frame_count_ % frames_.size()];
    std::ignore = gpu.device.waitForFences(*frame.finished, VK_TRUE, UINT64_MAX);
    const auto [result, index] =
        swapchain_->handle.acquireNextImage(longest_acquire_nanoseconds, *frame.acquired);
    if (result == vk::Result::eTimeout || result == vk::Result::eNotReady) {
        return false;
    }
    const Swapchain::Page& page = swapchain_->pages.at(index);
    draw(frame, page);
    ++frame_count_;

    const std::scoped_lock lock(gpu.queue_mutex);
    const bool is_optimal =
        gpu.queue.presentKHR(vk::PresentInfoKHR{}
                                 .setWaitSemaphores(*page.drawn)
                                 .setSwapchains(*swapchain_->handle)
                                 .setImageIndices(index)) == vk::Result::eSuccess;
    is_outdated_ = std::exchange(has_been_optimal_, is_optimal) && !is_optimal;
    has_lost_surface_ = false;
    return true;
}

void Screen::State::draw(Frame& frame, const Swapchain::Page& page) {
    frame.canvas = shown;
    frame.upload = std::exchange(upload, std::nullopt);
    const vk::raii::CommandBuffer& commands = frame.commands;
    commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    if (frame.upload) {
        copy(commands, *frame.upload, *shown);
    }
    between_transfers(commands, page.image, Layout::eUndefined, Layout::eTransferDstOptimal);
    if (shown) {
        stretch(commands, *shown, page.image, swapchain_->size);
    } else {
        commands.clearColorImage(page.image, Layout::eTransferDstOptimal,
                                 {std::array{0.12F, 0.12F, 0.13F, 1.0F}}, whole_image);
    }
    commands.beginRenderPass({.renderPass = *pass_,
                              .framebuffer = *page.framebuffer,
                              .renderArea = {.extent = swapchain_->size}},
                             vk::SubpassContents::eInline);
    // The window may have been resized since the interface was laid out.
    ImDrawData* interface = ImGui::GetDrawData();
    interface->DisplaySize = {
        static_cast<float>(swapchain_->size.width) / interface->FramebufferScale.x,
        static_cast<float>(swapchain_->size.height) / interface->FramebufferScale.y};
    back_end_->is_drawing = true;
    ImGui_ImplVulkan_RenderDrawData(interface, *commands);
    back_end_->is_drawing = false;
    commands.endRenderPass();
    commands.end();

    const vk::PipelineStageFlags first_use = Stage::eTransfer;
    gpu.device.resetFences(*frame.finished);
    gpu.submit(vk::SubmitInfo{}
                   .setWaitSemaphores(*frame.acquired)
                   .setWaitDstStageMask(first_use)
                   .setCommandBuffers(*commands)
                   .setSignalSemaphores(*page.drawn),
               *frame.finished);
}

Screen::Screen(const Window& window, const DeviceOptions& options)
    : state_(translating_errors([&] { return std::make_unique<State>(window, options); })) {}

Screen::~Screen() = default;

const Device& Screen::device() const {
    return state_->device;
}

std::string Screen::present_mode() const {
    return state_->gpu.present_mode == vk::PresentModeKHR::eMailbox ? "mailbox" : "fifo";
}

vulkan::Target Screen::target(const glm::uvec2& size) {
    std::shared_ptr<Canvas>& canvas = state_->target;
    if (!canvas || canvas->size != size) {
        // The renderer may still be writing the old one.
        state_->gpu.wait_idle();
        canvas = translating_errors([&] { return std::make_shared<Canvas>(state_->gpu, size); });
    }
    return {.image = *canvas->image,
            .format = static_cast<VkFormat>(Canvas::format),
            .size = {size.x, size.y},
            .final_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
}

void Screen::show_target() {
    state_->shown = state_->target;
    state_->upload.reset();
}

void Screen::show(const DisplayImage& picture) {
    show_target();
    state_->upload = translating_errors([&] { return Upload(state_->gpu, picture); });
}

bool Screen::present(const glm::uvec2& window_pixels) {
    return translating_errors([&] { return state_->present(window_pixels); });
}

} // namespace luxel::view
