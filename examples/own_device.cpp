// own_device [FILE...] renders realtime frames on its own Vulkan device, into its own image, and
// writes the last to own_device.png.
#include "engine.hpp"
#include "scenery.hpp"

#include <luxel/image_file.hpp>
#include <luxel/output_file.hpp>
#include <luxel/vulkan.hpp>

#include <iostream>

namespace {

constexpr VkExtent2D size{320, 180};
constexpr std::uint64_t frames = 8;
constexpr VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;

void render(const luxel::Scene& scene, const luxel::vulkan::HostDevice& host, VkSemaphore shown) {
    const luxel::Device device = luxel::vulkan::adopt_device(host);
    const luxel::vulkan::Handles gpu = luxel::vulkan::handles_of(device);
    const engine::Image image(gpu, format, size);

    luxel::Renderer renderer(device);
    const luxel::RenderSettings settings = realtime_settings(scene, {size.width, size.height});
    renderer.set_scene(scene, settings);
    for (std::uint64_t frame = 1; frame <= frames; ++frame) {
        luxel::Camera camera = settings.camera;
        camera.eye.x += 0.01 * static_cast<double>(frames - frame);
        renderer.update({.camera = camera});
        renderer.queue_frame();
        // With a swapchain: wait for the acquired image, and end in
        // VK_IMAGE_LAYOUT_PRESENT_SRC_KHR.
        luxel::vulkan::write_picture(
            renderer,
            {.image = image.handle(), .format = format, .size = size, .signal = {{shown, frame}}});
    }

    luxel::DisplayImage picture(size.width, size.height, 4);
    picture.values = engine::read(gpu, image.handle(), size, 4);
    luxel::write_file("own_device.png", luxel::encode_png(picture));
}

} // namespace

int main(int argc, char** argv) try {
    const luxel::Scene scene = load_scene({argv + 1, argv + argc});

    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    luxel::vulkan::HostDevice host{.budget = {.bytes = 1'000'000'000}};
    engine::check(vkCreateInstance(&instance, nullptr, &host.instance));

    // Luxel says what it can use, and the engine adds what it needs itself.
    host.plan = luxel::vulkan::plan_device(host.instance);
    host.plan.features.core_12.timelineSemaphore = VK_TRUE;
    host.device = engine::create_device(host.plan);
    vkGetDeviceQueue(host.device, host.plan.queue_family, 0, &host.queue);
    VkSemaphore shown = engine::create_timeline_semaphore(host.device);

    render(scene, host, shown);

    vkDestroySemaphore(host.device, shown, nullptr);
    vkDestroyDevice(host.device, nullptr);
    vkDestroyInstance(host.instance, nullptr);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
