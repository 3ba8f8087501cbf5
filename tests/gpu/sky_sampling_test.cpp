#include "gpu/chi_square.hpp"
#include "luxel/sky_file.hpp"
#include "shade/distant_lights.hpp"
#include "shade/sky_image.hpp"
#include "support/files.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <random>

namespace luxel::testing {
namespace {

Sky sky_of(Image image, double rotation_degrees = 0.0) {
    return {.model = SkyModel::image,
            .image = std::make_shared<const Image>(std::move(image)),
            .rotation_degrees = rotation_degrees};
}

Subject sky_subject(const Sky& sky) {
    return probe("probe_sky", shade::SkyImage(probe_device(), sky));
}

/// Black in places, whole rows among them.
Image speckled(std::uint32_t width, std::uint32_t height) {
    Image image(width, height, 3);
    std::mt19937 generator(1);
    for (std::size_t index = 0; index < image.values.size(); ++index) {
        const bool is_black = (index / 3) % 7 == 6 || (index / 3 / width) % 5 == 3;
        image.values[index] = is_black ? 0.0F : static_cast<float>(generator() % 100) / 10.0F;
    }
    return image;
}

void expect_sound_sampling(const Subject& subject, std::size_t tests) {
    EXPECT_TRUE(samples_follow_pdf(subject, tests));
    EXPECT_TRUE(weights_are_value_over_pdf(subject));
}

TEST(SunSampling, FollowsItsPdf) {
    const std::array radii{0.27, 10.0, 80.0};
    for (const double radius : radii) {
        SCOPED_TRACE(radius);
        const Sun sun{.direction = {0.5, 0.8, 0.35},
                      .irradiance = {3.0F, 2.0F, 1.0F},
                      .radius_degrees = radius};
        expect_sound_sampling(probe("probe_sun", shade::DistantLights({.sun = sun})), radii.size());
    }
}

TEST(SkySampling, FollowsItsPdf) {
    Image sunny = speckled(500, 250);
    sunny.at(0, 60, 1) = 3e6F;
    const std::array skies{sky_of(speckled(1, 1)), sky_of(speckled(5, 2)),
                           sky_of(speckled(37, 19), 100.0), sky_of(sunny, -30.0)};
    for (const Sky& sky : skies) {
        SCOPED_TRACE(sky.image->width);
        expect_sound_sampling(sky_subject(sky), skies.size());
    }
}

TEST(SkySampling, FollowsItsPdfOnRealMaps) {
    if (!corpus_folder()) {
        GTEST_SKIP() << "LUXEL_CORPUS is not set";
    }
    const std::array names{"OrientationLatLong.exr", "narrow_moonlit_road_1k.hdr",
                           "noon_grass_1k.hdr", "studio_small_05_1k.hdr"};
    for (const char* name : names) {
        SCOPED_TRACE(name);
        expect_sound_sampling(sky_subject(read_sky(corpus_folder().value() / "env" / name)),
                              names.size());
    }
}

TEST(SkySampling, ASunOfOneTexelHasNextToNoVariance) {
    Image image(512, 256, 3);
    image.at(100, 80, 0) = 1e6F;
    const auto samples = sky_subject(sky_of(image)).draw(1024);
    const auto [least, most] =
        std::ranges::minmax(samples, {}, [](const ProbeAnswer& sample) { return sample.color.r; });
    EXPECT_LT(most.color.r / least.color.r, 1.02F);
}

TEST(SkyImage, HasItsOrientationRotationAndColor) {
    // Texels grow by one a column in red, and by one a row in green.
    Image image(8, 4, 3);
    for (std::uint32_t y = 0; y < 4; ++y) {
        for (std::uint32_t x = 0; x < 8; ++x) {
            image.at(x, y, 0) = static_cast<float>(x);
            image.at(x, y, 1) = static_cast<float>(y);
        }
    }
    Sky sky = sky_of(image);
    shade::SkyImage light(probe_device(), sky);
    const auto expect_seen = [&](const glm::vec3& direction, const glm::vec2& wanted) {
        EXPECT_LT(glm::distance(glm::vec2(probe("probe_sky", light).at(direction).color), wanted),
                  1e-3F);
    };
    expect_seen({0.0F, 0.0F, -1.0F}, {3.5F, 1.5F});
    expect_seen({1.0F, 1.0F, 0.0F}, {5.5F, 0.5F});
    expect_seen({0.0F, -1.0F, 1.0F}, {3.5F, 2.5F});
    expect_seen({0.0F, 1.0F, 0.0F}, {3.5F, 0.0F});

    // A quarter turn counter-clockwise takes +X to -Z.
    sky.rotation_degrees = 90.0;
    sky.color = {2.0F, 4.0F, 1.0F};
    const gpu::Device& device = probe_device();
    const auto held = [&] { return device.ledger().usage().categories.at("lights").current; };
    const shade::SkyImage earlier = light;
    const std::uint64_t before = held();
    light.update(probe_device(), sky);
    EXPECT_EQ(held(), before);
    expect_seen({0.0F, 0.0F, -1.0F}, {11.0F, 6.0F});
}

TEST(SkyImage, ABlackImageOrNoneGivesNoLight) {
    for (const Sky& sky : {sky_of(Image(16, 8, 3)), Sky{}}) {
        const Subject subject = sky_subject(sky);
        EXPECT_EQ(subject.draw(1).front().color, glm::vec3(0.0F));
        EXPECT_EQ(subject.at({1.0F, 1.0F, 0.0F}).color, glm::vec3(0.0F));
        EXPECT_EQ(subject.at({1.0F, 1.0F, 0.0F}).pdf, 0.0F);
    }
}

} // namespace
} // namespace luxel::testing
