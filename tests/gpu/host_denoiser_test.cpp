#include "engine.hpp"
#include "gpu/glossy_scenes.hpp"
#include "gpu/host.hpp"
#include "gpu/realtime_scenes.hpp"
#include "luxel/error.hpp"
#include "luxel/vulkan.hpp"

#include <glm/gtc/packing.hpp>
#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Shot host_denoised() {
    Shot shot = pillar_shot();
    shot.settings.denoiser = Denoiser::host;
    return shot;
}

vulkan::DenoiserCallback copying(vulkan::FrameImage vulkan::Guides::* source) {
    return [source](VkCommandBuffer commands, const vulkan::Guides& guides,
                    const vulkan::FrameImage& output) {
        const VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
        const VkImageCopy all{.srcSubresource = color,
                              .dstSubresource = color,
                              .extent = {guides.size.width, guides.size.height, 1}};
        vkCmdCopyImage(commands, (guides.*source).image, VK_IMAGE_LAYOUT_GENERAL, output.image,
                       VK_IMAGE_LAYOUT_GENERAL, 1, &all);
    };
}

/// As the image's own format says.
std::vector<glm::vec4> decoded(const vulkan::FrameImage& image, VkExtent2D size) {
    std::vector<glm::vec4> values;
    const auto decode = [&]<typename Texel>(glm::vec4 (*unpack)(Texel)) {
        for (const Texel texel : read_texels<Texel>(test_device(), image.image, size)) {
            values.push_back(unpack(texel));
        }
    };
    switch (image.format) {
    case VK_FORMAT_R32G32B32A32_SFLOAT:
        return read_texels<glm::vec4>(test_device(), image.image, size);
    case VK_FORMAT_R32G32_SFLOAT:
        decode(+[](glm::vec2 pair) { return glm::vec4(pair, 0.0F, 0.0F); });
        break;
    case VK_FORMAT_R32_SFLOAT:
        decode(+[](float value) { return glm::vec4(value); });
        break;
    case VK_FORMAT_R16G16B16A16_UNORM:
        decode(glm::unpackUnorm4x16);
        break;
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32:
        decode(glm::unpackUnorm3x10_1x2);
        break;
    default:
        ADD_FAILURE() << "format " << image.format;
    }
    return values;
}

TEST(GuideImages, HoldTheAovsAndTakeMemoryOnlyOnceAskedFor) {
    Shot shot = showroom_shot();
    shot.settings.denoiser = Denoiser::none;
    Renderer renderer = renderer_of(shot);
    EXPECT_THROW(std::ignore = vulkan::guides(renderer), InputError);
    renderer.render(1);
    const Camera moved = shifted(shot.settings.camera, {0.1, 0.0, 0.0});
    renderer.update({.camera = moved});
    renderer.render(1);

    const std::uint64_t before = test_device().memory().total.current;
    const vulkan::Guides guides = vulkan::guides(renderer);
    EXPECT_GE(test_device().memory().total.current - before,
              2U * 116U * shot.settings.width * shot.settings.height);
    EXPECT_EQ(guides.frame_number, 1U);
    EXPECT_FALSE(guides.restarts);
    EXPECT_EQ(guides.camera, moved);
    EXPECT_EQ(guides.last_camera, shot.settings.camera);

    const auto expect_aov = [&](const vulkan::FrameImage& image, Aov which, int first = 0) {
        const Image aov = renderer.aov(which);
        std::vector<float> values;
        for (const glm::vec4& texel : decoded(image, guides.size)) {
            for (int channel = 0; channel < static_cast<int>(aov.channels); ++channel) {
                values.push_back(texel[first + channel]);
            }
        }
        EXPECT_EQ(values, aov.values) << "AOV " << static_cast<int>(which);
    };
    expect_aov(guides.noisy, Aov::noisy);
    expect_aov(guides.diffuse, Aov::diffuse);
    expect_aov(guides.diffuse, Aov::diffuse_distance, 3);
    expect_aov(guides.specular, Aov::specular);
    expect_aov(guides.specular, Aov::specular_distance, 3);
    expect_aov(guides.emission, Aov::emission);
    expect_aov(guides.normal_roughness, Aov::shading_normal);
    expect_aov(guides.normal_roughness, Aov::roughness, 3);
    expect_aov(guides.diffuse_albedo, Aov::diffuse_albedo);
    expect_aov(guides.specular_albedo, Aov::specular_albedo);
    expect_aov(guides.view_depth, Aov::view_depth);
    expect_aov(guides.mirror_distance, Aov::mirror_distance);
    expect_aov(guides.motion, Aov::motion);
    expect_aov(guides.packed_normal, Aov::packed_normal);
}

TEST(HostDenoiser, MakesThePictureOnLuxelsDeviceAndOnAHosts) {
    const Host host(vulkan::required_features());
    for (const Device& device : {test_device(), vulkan::adopt_device(host.info)}) {
        Renderer renderer = renderer_of(host_denoised(), device);
        vulkan::set_denoiser(renderer, copying(&vulkan::Guides::noisy));
        renderer.render(4);
        EXPECT_EQ(renderer.image().values, renderer.aov(Aov::noisy).values);

        vulkan::set_denoiser(renderer, copying(&vulkan::Guides::normal_roughness));
        renderer.queue_frame();
        EXPECT_TRUE(renderer.finish_frame().pass_seconds.contains("host's denoiser"));
        EXPECT_EQ(renderer.image().values, renderer.aov(Aov::shading_normal).values);
    }
}

TEST(HostDenoiser, StaysThroughScenesAndSettings) {
    Shot shot = host_denoised();
    Renderer renderer(test_device(), {Tracer::compute});
    std::vector<vulkan::Guides> seen;
    vulkan::set_denoiser(renderer, [&](auto commands, const auto& guides, const auto& output) {
        seen.push_back(guides);
        copying (&vulkan::Guides::noisy)(commands, guides, output);
    });
    renderer.set_scene(Scene(shot.world), shot.settings);
    renderer.render(2);
    renderer.set_settings(pillar_shot().settings);
    renderer.render(1);
    shot.settings.width = 33;
    renderer.set_settings(shot.settings);
    renderer.render(1);
    EXPECT_EQ(renderer.image().values, renderer.aov(Aov::noisy).values);

    ASSERT_EQ(seen.size(), 3U);
    EXPECT_TRUE(seen[0].restarts && !seen[1].restarts && seen[2].restarts);
    EXPECT_NE(seen[0].jitter, seen[1].jitter);
    EXPECT_EQ(seen[0].generation, seen[1].generation);
    EXPECT_GT(seen[2].generation, seen[1].generation);
    EXPECT_EQ(seen[2].size.width, 33U);
}

TEST(HostDenoiser, ThatIsMissingOrThrowsCostsOnlyThatFrame) {
    Renderer renderer = renderer_of(host_denoised());
    EXPECT_THAT([&] { renderer.queue_frame(); },
                ThrowsMessage<InputError>(HasSubstr("set_denoiser")));
    vulkan::set_denoiser(renderer,
                         [](const auto&...) { throw std::range_error("the host's own"); });
    EXPECT_THROW(renderer.queue_frame(), std::range_error);
    vulkan::set_denoiser(renderer, copying(&vulkan::Guides::noisy));
    renderer.render(1);
    EXPECT_EQ(renderer.stats().samples, 1U);
    EXPECT_EQ(renderer.image().values, renderer.aov(Aov::noisy).values);
}

} // namespace
} // namespace luxel::testing
