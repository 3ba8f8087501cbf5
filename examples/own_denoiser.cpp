// own_denoiser [FILE...] puts a compute shader of its own in place of Luxel's denoiser, and writes
// one frame to noisy.pfm and denoised.pfm.
#include "image_filter.hpp"
#include "scenery.hpp"

#include <luxel/image_file.hpp>
#include <luxel/output_file.hpp>
#include <luxel/vulkan.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    const luxel::Scene scene = load_scene({argv + 1, argv + argc});
    luxel::RenderSettings settings = realtime_settings(scene, {320, 180});
    settings.denoiser = luxel::Denoiser::host;

    const luxel::Device device;
    engine::ImageFilter filter(luxel::vulkan::handles_of(device).device,
                               std::filesystem::path(argv[0]).replace_extension("spv"), 4);
    luxel::Renderer renderer(device);

    std::uint64_t generation = 0;
    luxel::vulkan::set_denoiser(renderer, [&](VkCommandBuffer commands,
                                              const luxel::vulkan::Guides& guides,
                                              const luxel::vulkan::FrameImage& output) {
        if (guides.generation != generation) {
            generation = guides.generation;
            filter.set_images({guides.noisy.view, guides.diffuse.view, guides.normal_roughness.view,
                               guides.view_depth.view, output.view});
        }
        filter.record(commands, guides.size);
    });

    renderer.set_scene(scene, settings);
    renderer.render(1);
    luxel::write_file("noisy.pfm", luxel::encode_pfm(renderer.aov(luxel::Aov::noisy)));
    luxel::write_file("denoised.pfm", luxel::encode_pfm(renderer.image()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
