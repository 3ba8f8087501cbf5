#include "render/present/guide_images.hpp"

#include <array>

namespace luxel::render {
namespace {

struct Guide {
    gpu::Buffer GuideBuffers::* texels;
    vulkan::FrameImage vulkan::Guides::* image;
    VkFormat format;
};

constexpr VkFormat four_floats = VK_FORMAT_R32G32B32A32_SFLOAT;
constexpr VkFormat albedo = VK_FORMAT_R16G16B16A16_UNORM;

using From = GuideBuffers;
using To = vulkan::Guides;
constexpr auto every_guide = std::to_array<Guide>({
    {&From::noisy, &To::noisy, four_floats},
    {&From::diffuse, &To::diffuse, four_floats},
    {&From::specular, &To::specular, four_floats},
    {&From::emission, &To::emission, four_floats},
    {&From::normal_roughness, &To::normal_roughness, four_floats},
    {&From::diffuse_albedo, &To::diffuse_albedo, albedo},
    {&From::specular_albedo, &To::specular_albedo, albedo},
    {&From::view_depth, &To::view_depth, VK_FORMAT_R32_SFLOAT},
    {&From::mirror_distance, &To::mirror_distance, VK_FORMAT_R32_SFLOAT},
    {&From::motion, &To::motion, VK_FORMAT_R32G32_SFLOAT},
    {&From::packed_normal, &To::packed_normal, VK_FORMAT_A2B10G10R10_UNORM_PACK32},
});

} // namespace

GuideImages::GuideImages(gpu::Device& device, const RenderSettings& settings,
                         std::uint64_t generation)
    : size_{settings.width, settings.height}, generation_(generation) {
    for (const Guide& guide : every_guide) {
        images_.push_back(gpu::create_lent_image(device, guide.format, size_));
    }
    if (settings.denoiser == Denoiser::host) {
        output_ = gpu::create_lent_image(device, four_floats, size_);
    }
}

vulkan::Guides GuideImages::fill(gpu::Commands& commands, const GuideBuffers& buffers,
                                 const FrameFacts& facts) const {
    vulkan::Guides guides{.size = size_,
                          .generation = generation_,
                          .frame_number = facts.number,
                          .jitter = facts.jitter,
                          .restarts = facts.restarts,
                          .camera = facts.camera,
                          .last_camera = facts.last_camera};
    std::vector<gpu::ImageCopy> copies;
    for (std::size_t index = 0; index < every_guide.size(); ++index) {
        const Guide& guide = every_guide[index];
        const gpu::LentImage& image = images_[index];
        guides.*guide.image = image.handles;
        copies.push_back({buffers.*guide.texels, image.handles.image, size_, image.owner});
    }
    gpu::copy_to_images(commands, copies, VK_IMAGE_LAYOUT_GENERAL);
    return guides;
}

ForeignDenoiser GuideImages::calling(const vulkan::DenoiserCallback& denoiser) const {
    if (!denoiser) {
        return {};
    }
    return [this, &denoiser](gpu::Commands& commands, const GuideBuffers& buffers,
                             const FrameFacts& facts, const gpu::Buffer& colors) {
        const vulkan::Guides guides = fill(commands, buffers, facts);
        gpu::fill_by_host(
            commands, "host's denoiser", {colors, output_.handles.image, size_, output_.owner},
            [&](VkCommandBuffer recorder) { denoiser(recorder, guides, output_.handles); });
    };
}

} // namespace luxel::render
