#include "engine.hpp"
#include "gpu/host.hpp"
#include "gpu/realtime_scenes.hpp"
#include "luxel/error.hpp"
#include "luxel/vulkan.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>
#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <typename Texel>
std::vector<Texel> written(VkFormat format, VkExtent2D size,
                           const std::function<void(const vulkan::Target&)>& write,
                           const Device& device = test_device()) {
    const engine::Image image(vulkan::handles_of(device), format, size);
    write({.image = image.handle(), .format = format, .size = size});
    return read_texels<Texel>(device, image.handle(), size);
}

template <typename Channel>
std::vector<glm::vec<4, Channel>> with_alpha(const BasicImage<Channel>& image, Channel alpha) {
    std::vector<glm::vec<4, Channel>> texels;
    for (std::size_t at = 0; at < image.values.size(); at += 3) {
        texels.emplace_back(image.values[at], image.values[at + 1], image.values[at + 2], alpha);
    }
    return texels;
}

void expect_near(const std::vector<glm::vec4>& texels, const std::vector<glm::vec4>& expected,
                 float tolerance) {
    ASSERT_EQ(texels.size(), expected.size());
    for (std::size_t index = 0; index < texels.size(); ++index) {
        ASSERT_LE(glm::distance(texels[index], expected[index]), tolerance) << "texel " << index;
    }
}

class HostImage : public ::testing::Test {
protected:
    HostImage() { renderer.render(2); }

    std::vector<glm::vec4> radiance(VkExtent2D wanted) {
        return written<glm::vec4>(VK_FORMAT_R32G32B32A32_SFLOAT, wanted, [&](const auto& target) {
            vulkan::write_radiance(renderer, target);
        });
    }

    const Shot shot = pillar_shot();
    const VkExtent2D size{shot.settings.width, shot.settings.height};
    Renderer renderer = renderer_of(shot);
};

TEST_F(HostImage, ShowsTheDisplayImageInEachFormatAndProfile) {
    const auto expect_display_image = [&](VkFormat format, bool is_reversed, auto unpack,
                                          const DisplaySettings& display) {
        SCOPED_TRACE(format);
        std::vector<glm::vec4> shown;
        for (const std::uint32_t texel : written<std::uint32_t>(format, size, [&](const auto& to) {
                 vulkan::write_picture(renderer, to, display);
             })) {
            const glm::vec4 color = unpack(texel) * 255.0F;
            shown.push_back(is_reversed ? glm::vec4(color.b, color.g, color.r, color.a) : color);
        }
        const auto bytes = with_alpha<std::uint8_t>(renderer.display_image(display), 255);
        // Two shaders may round one channel apart, and ten bits lie within 5/8 of a level in each.
        expect_near(shown, {bytes.begin(), bytes.end()}, 1.1F);
    };
    for (const Mode mode : {Mode::realtime, Mode::reference}) {
        RenderSettings settings = with_profile(shot.settings, mode);
        settings.texture_filter = shot.settings.texture_filter;
        renderer.set_settings(settings);
        renderer.render(2);
        for (const DisplaySettings display : {DisplaySettings{}, {-1.5F, ToneMap::agx}}) {
            const auto eight = [](std::uint32_t bits) { return glm::unpackUnorm4x8(bits); };
            const auto ten = [](std::uint32_t bits) { return glm::unpackUnorm3x10_1x2(bits); };
            expect_display_image(VK_FORMAT_R8G8B8A8_UNORM, false, eight, display);
            expect_display_image(VK_FORMAT_R8G8B8A8_SRGB, false, eight, display);
            expect_display_image(VK_FORMAT_B8G8R8A8_UNORM, true, eight, display);
            expect_display_image(VK_FORMAT_B8G8R8A8_SRGB, true, eight, display);
            expect_display_image(VK_FORMAT_A2B10G10R10_UNORM_PACK32, false, ten, display);
            expect_display_image(VK_FORMAT_A2R10G10B10_UNORM_PACK32, true, ten, display);
        }
    }
}

TEST_F(HostImage, HoldsRadianceAsFloatsAndAsHalvesThatNeverOverflow) {
    const std::vector<glm::vec4> expected = with_alpha(renderer.image(), 1.0F);
    EXPECT_EQ(radiance(size), expected);
    for (const float exposure : {1.0F, 40.0F}) {
        const auto halves =
            written<std::uint64_t>(VK_FORMAT_R16G16B16A16_SFLOAT, size, [&](const auto& target) {
                vulkan::write_radiance(renderer, target, exposure);
            });
        for (std::size_t index = 0; index < halves.size(); ++index) {
            const glm::vec4 wanted(
                glm::min(glm::vec3(expected[index]) * std::exp2(exposure), 65504.0F), 1.0F);
            ASSERT_LE(glm::distance(glm::unpackHalf4x16(halves[index]), wanted),
                      glm::length(wanted) / 1024.0F);
        }
    }
}

TEST_F(HostImage, IsScaledWithATent) {
    const std::vector<glm::vec4> own = radiance(size);
    const auto at = [&](std::uint32_t x, std::uint32_t y) { return own[(y * size.width) + x]; };
    const std::vector<glm::vec4> wider = radiance({2 * size.width, size.height});
    const std::vector<glm::vec4> lower = radiance({size.width, size.height / 2});
    std::vector<glm::vec4> found;
    std::vector<glm::vec4> expected;
    for (std::uint32_t y = 2; y + 2 < size.height; y += 2) {
        found.push_back(wider[2 * y * size.width]);
        expected.push_back(at(0, y));
        for (std::uint32_t x = 1; x < size.width; ++x) {
            found.push_back(wider[2 * ((y * size.width) + x)]);
            expected.push_back((at(x - 1, y) + (3.0F * at(x, y))) / 4.0F);
            found.push_back(lower[(y / 2 * size.width) + x]);
            expected.push_back((at(x, y - 1) + 3.0F * (at(x, y) + at(x, y + 1)) + at(x, y + 2)) /
                               8.0F);
        }
    }
    expect_near(found, expected, 1e-4F);
}

TEST_F(HostImage, ThatCannotBeWrittenIsRefused) {
    const engine::Image image(vulkan::handles_of(test_device()), VK_FORMAT_R8G8B8A8_UNORM, size);
    const auto expect_refusal = [&](const vulkan::Target& target, const char* cause) {
        EXPECT_THAT([&] { vulkan::write_radiance(renderer, target); },
                    ThrowsMessage<InputError>(HasSubstr(cause)));
    };
    expect_refusal({image.handle(), VK_FORMAT_R8G8B8A8_UNORM, size}, "floats");
    expect_refusal({image.handle(), VK_FORMAT_R8G8B8A8_UNORM, size, VK_IMAGE_LAYOUT_PREINITIALIZED},
                   "final layout");
    expect_refusal({image.handle(), VK_FORMAT_D32_SFLOAT, size}, "VkFormat 126");
    expect_refusal({image.handle(), VK_FORMAT_R32G32B32A32_SFLOAT, {0, 0}}, "no pixels");
}

TEST(HostDevice, IsPlannedAsLuxelWouldOpenIt) {
    const vulkan::Handles gpu = vulkan::handles_of(test_device());
    const vulkan::DevicePlan plan = vulkan::plan_device(gpu.instance, test_device().info().uuid);
    EXPECT_EQ(plan.physical_device, gpu.physical_device);
    Host host(plan.features);
    host.info.budget.bytes = 5'000'000;
    const Device device = vulkan::adopt_device(host.info);
    EXPECT_EQ(device.info().tracers, test_device().info().tracers);
    EXPECT_EQ(device.info().can_rasterise, test_device().info().can_rasterise);
    EXPECT_EQ(device.memory().budget, 5'000'000U);
}

TEST(HostDevice, IsRefusedWithoutARequiredFeatureOrAQueue) {
    vulkan::Features features = vulkan::required_features();
    features.core_12.scalarBlockLayout = VK_FALSE;
    Host host(features);
    EXPECT_THAT([&] { std::ignore = vulkan::adopt_device(host.info); },
                ThrowsMessage<DeviceError>(HasSubstr("lacks scalarBlockLayout")));
    host.info.queue = VK_NULL_HANDLE;
    EXPECT_THROW(std::ignore = vulkan::adopt_device(host.info), InputError);
}

// Were any call to wait for the device before the image is released, this would never end.
TEST(HostDevice, WithTheLeastFeaturesQueuesThreeFramesBehindASemaphore) {
    const Shot shot = pillar_shot();
    const VkExtent2D size{shot.settings.width, shot.settings.height};
    const Host host(vulkan::required_features());
    VkSemaphore released = engine::create_timeline_semaphore(host.info.device);
    VkSemaphore done = engine::create_timeline_semaphore(host.info.device);
    const auto frames_done = [&] {
        std::uint64_t value = 0;
        engine::check(vkGetSemaphoreCounterValue(host.info.device, done, &value));
        return value;
    };
    {
        const Device device = vulkan::adopt_device(host.info);
        EXPECT_THAT(device.info().tracers, ElementsAre(Tracer::compute));
        EXPECT_FALSE(device.info().can_rasterise);
        Renderer renderer = renderer_of(shot, device);
        const auto write = [&](vulkan::Target target) {
            for (std::uint64_t frame = 1; frame <= 3; ++frame) {
                target.wait = {{released, 1}};
                target.signal = {{done, frame}};
                renderer.queue_frame();
                vulkan::write_radiance(renderer, target);
            }
            EXPECT_EQ(frames_done(), 0U);
            const VkSemaphoreSignalInfo release{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO,
                                                .semaphore = released,
                                                .value = 1};
            engine::check(vkSignalSemaphore(host.info.device, &release));
        };
        const auto texels = written<glm::vec4>(VK_FORMAT_R32G32B32A32_SFLOAT, size, write, device);
        EXPECT_EQ(frames_done(), 3U);

        Renderer own = renderer_of(shot);
        own.render(3);
        EXPECT_EQ(texels, with_alpha(own.image(), 1.0F));
    }
    vkDestroySemaphore(host.info.device, released, nullptr);
    vkDestroySemaphore(host.info.device, done, nullptr);
}

} // namespace
} // namespace luxel::testing
