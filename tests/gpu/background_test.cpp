#include "gpu/harness.hpp"
#include "luxel/error.hpp"
#include "luxel/stills.hpp"
#include "support/scene_builder.hpp"
#include "support/statistics.hpp"
#include "support/worlds.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;
using ::testing::ThrowsMessage;

Renderer rendered(const Shot& shot, Background background, std::uint32_t samples) {
    RenderSettings settings = shot.settings;
    settings.background = background;
    Renderer renderer(test_device(), {.tracer = Tracer::compute});
    renderer.set_scene(Scene(shot.world), settings);
    renderer.render(samples);
    return renderer;
}

TEST(Transparent, PutOverTheSkyIsTheOpaquePicture) {
    const glm::vec3 sky(0.3F, 0.5F, 0.9F);
    Shot shot = courtyard_shot();
    shot.settings.environment.sky = uniform_sky(sky);
    Renderer opaque = rendered(shot, Background::sky, 8);
    EXPECT_THAT(opaque.aov(Aov::alpha).values, Each(1.0F));
    EXPECT_EQ(opaque.display_image({}).channels, 3U);

    Renderer renderer = rendered(shot, Background::transparent, 8);
    const Image expected = opaque.image();
    const Image light = renderer.image();
    const Image alpha = renderer.aov(Aov::alpha);
    EXPECT_EQ(alpha.at(0, 0), 0.0F);
    EXPECT_EQ(alpha.at(0, alpha.height - 1), 1.0F) << "the ground stays";
    for (std::size_t index = 0; index < light.values.size(); ++index) {
        const float behind = (1.0F - alpha.values[index / 3]) * sky[static_cast<int>(index % 3)];
        ASSERT_NEAR(light.values[index] + behind, expected.values[index], 1e-5F) << index;
    }
}

TEST(Transparent, EdgesShowTheColourOfWhatCoversThem) {
    Shot shot = courtyard_shot();
    shot.world = WorldBuilder().box({{-5, 0, -5}, {5, 7, 5}}, lamp).build();
    shot.settings.environment.ground.reset();
    shot.settings.bounces = 0;
    Renderer renderer = rendered(shot, Background::transparent, 16);
    const DisplaySettings display{.exposure = -5.0F};
    const DisplayImage shown = renderer.display_image(display);
    ASSERT_EQ(shown.channels, 4U);
    const std::uint8_t inside = shown.at(16, 12, 0);
    ASSERT_THAT(inside, AllOf(Ge(30), Le(225)));

    int edges = 0;
    for (std::size_t index = 0; index < shown.values.size(); index += 4) {
        const std::uint8_t cover = shown.values[index + 3];
        edges += cover > 0 && cover < 255 ? 1 : 0;
        ASSERT_NEAR(shown.values[index], cover > 0 ? inside : 0, 1);
    }
    EXPECT_GT(edges, 20);
    EXPECT_EQ(
        display_image(test_device(), renderer.image(), display, renderer.aov(Aov::alpha)).values,
        shown.values);
    EXPECT_THROW(std::ignore =
                     display_image(test_device(), renderer.image(), display, Image(1, 1, 1)),
                 InputError);
}

/// The ground at the origin, under a square roof of side 2 m at a height of 1 m.
class ShadowCatcher : public ::testing::Test {
protected:
    void SetUp() override {
        look_at({0.0, 0.0, 0.0});
        shot.settings.environment = {.sky = uniform_sky(glm::vec3(0.0F)), .ground = Ground{}};
    }

    void look_at(const glm::dvec3& point) {
        shot.settings.camera = perspective(point + glm::dvec3(0.0, 0.5, 0.1), point, 1.0);
    }

    [[nodiscard]] double shadow() const {
        Renderer renderer = rendered(shot, Background::shadow_catcher, 64);
        EXPECT_THAT(renderer.image().values, Each(0.0F));
        const Image alpha = renderer.aov(Aov::alpha);
        EXPECT_THAT(alpha.values, Each(AllOf(Ge(0.0F), Le(1.0F))));
        return mean_value(alpha);
    }

    /// The roof's form factor.
    static inline const double hidden_sky =
        4.0 / std::numbers::pi * std::atan(std::sqrt(0.5)) * std::sqrt(0.5);
    // Five standard errors of 16 x 16 x 64 tosses of a coin.
    static constexpr double tolerance = 0.02;
    static inline const scene::CellBox roof{{-10, 10, -10}, {10, 11, 10}};
    Shot shot{WorldBuilder().box(roof, grey).build(), {.width = 16, .height = 16}};
};

TEST_F(ShadowCatcher, HoldsTheShareOfTheLightThatIsHidden) {
    Environment& environment = shot.settings.environment;
    EXPECT_EQ(shadow(), 0.0) << "in the dark";
    environment.sun =
        Sun{.direction = {0.0, 1.0, 0.0}, .irradiance = glm::vec3(3.0F), .radius_degrees = 1.0};
    EXPECT_EQ(shadow(), 1.0);

    // The sky gives a quarter of the light.
    environment.sky = uniform_sky(glm::vec3(std::numbers::inv_pi_v<float>));
    EXPECT_NEAR(shadow(), 0.75 + (0.25 * hidden_sky), tolerance / 4.0);

    environment.sky = uniform_sky(glm::vec3(0.0F));
    look_at({1.2, 0.0, 0.0});
    EXPECT_EQ(shadow(), 0.0) << "in the open";
}

TEST_F(ShadowCatcher, WeighsASkyImageAgainstALamp) {
    Image white(8, 4, 3);
    std::ranges::fill(white.values, std::numbers::inv_pi_v<float>);
    shot.settings.environment.sky = {.model = SkyModel::image,
                                     .image = std::make_shared<const Image>(white)};
    WorldBuilder cells;
    // It hangs under the roof, and gives as much light as the whole sky would.
    shot.world = SceneBuilder()
                     .grid(cells.box(roof, grey))
                     .light({.position = {0.0, 0.8, 0.0}, .intensity = glm::vec3(0.64F)})
                     .build();
    EXPECT_NEAR(shadow(), 0.5 * hidden_sky, tolerance);
}

TEST_F(ShadowCatcher, ItsShadowsAreDenoisedAndSampledOn) {
    shot.settings.camera.fov_degrees = 90.0;
    shot.settings.environment.sky = uniform_sky(glm::vec3(1.0F));
    const Image exact = rendered(shot, Background::shadow_catcher, 512).aov(Aov::alpha);
    const Image noisy = rendered(shot, Background::shadow_catcher, 8).aov(Aov::alpha);
    shot.settings.denoiser = Denoiser::native;
    shot.settings.noise = 0.01F;
    Renderer renderer = rendered(shot, Background::shadow_catcher, 8);
    ASSERT_THAT(renderer.image().values, Each(0.0F));
    const Image denoised = renderer.aov(Aov::alpha);
    EXPECT_LT(2.0 * mean_squared_error(denoised, exact), mean_squared_error(noisy, exact));
    EXPECT_NEAR(mean_value(denoised), mean_value(noisy), 1e-6);

    renderer.render(24);
    EXPECT_EQ(renderer.stats().samples, 32U);
}

TEST(Background, IsRefusedWhereItCannotBeHad) {
    RenderSettings settings{.background = Background::shadow_catcher};
    EXPECT_THAT([&] { validate(settings); }, ThrowsMessage<InputError>(HasSubstr("ground")));
    settings = with_profile({.background = Background::transparent}, Mode::realtime);
    EXPECT_THAT([&] { validate(settings); }, ThrowsMessage<InputError>(HasSubstr("reference")));
}

TEST(OrthographicCamera, FillsThePictureWithTheWholeScene) {
    Shot shot = courtyard_shot();
    shot.settings.environment.ground.reset();
    for (const glm::dvec3& view : {isometric_view, {0.0, 1.0, 0.0}, {-1.0, 0.0, 0.2}}) {
        shot.settings.width = 60;
        shot.settings.height = 40;
        shot.settings.camera = orthographic_camera(Scene(shot.world), view, 1.5);
        const Image alpha = rendered(shot, Background::transparent, 4).aov(Aov::alpha);
        glm::uvec2 low(alpha.width, alpha.height);
        glm::uvec2 end(0);
        for (std::uint32_t pixel = 0; pixel < alpha.pixel_count(); ++pixel) {
            if (alpha.values[pixel] > 0.0F) {
                low = glm::min(low, {pixel % alpha.width, pixel / alpha.width});
                end = glm::max(end, {(pixel % alpha.width) + 1, (pixel / alpha.width) + 1});
            }
        }
        EXPECT_NEAR(low.x + end.x, alpha.width, 1.0);
        EXPECT_NEAR(low.y + end.y, alpha.height, 1.0);
        EXPECT_NEAR(std::max((end.x - low.x) / 60.0, (end.y - low.y) / 40.0), 0.9, 0.051);
    }
    EXPECT_THROW(std::ignore = orthographic_camera(Scene(shot.world), glm::dvec3(0.0), 1.0),
                 InputError);
}

} // namespace
} // namespace luxel::testing
