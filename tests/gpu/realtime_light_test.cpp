#include "gpu/proofs.hpp"
#include "gpu/realtime_scenes.hpp"
#include "luxel/image_metrics.hpp"
#include "oracle/view.hpp"
#include "oracle/world.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace luxel::testing {
namespace {

/// The hard sun's light in the green channel, by the oracle's rays.
class SunOracle {
public:
    explicit SunOracle(const Shot& shot)
        : world_(*shot.world, shot.settings), view_(shot.settings),
          sun_(shot.settings.environment.sun.value_or(Sun())) {}

    [[nodiscard]] bool agrees(const glm::dvec2& position, double value) const {
        const oracle::Hit hit = world_.trace(view_.ray(position), oracle::centre_ray_rule());
        const glm::dvec3 towards = glm::normalize(sun_.direction);
        const double cosine = std::max(0.0, glm::dot(hit.normal, towards));
        const bool is_lit = world_.trace({hit.before, towards}, oracle::centre_ray_rule()).kind ==
                            PixelSurface::Kind::miss;
        const double exact =
            is_lit ? world_.finish(hit).albedo.g * sun_.irradiance.g * cosine / std::numbers::pi
                   : 0.0;
        return std::abs(value - exact) <= 1e-5 * exact;
    }

    /// With a ray a hundredth of a pixel away.
    [[nodiscard]] bool agrees_nearby(const glm::dvec2& position, double value) const {
        constexpr std::array<glm::dvec2, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
        return std::ranges::any_of(
            ways, [&](const glm::dvec2& way) { return agrees(position + (0.01 * way), value); });
    }

private:
    oracle::World world_;
    oracle::View view_;
    Sun sun_;
};

void expect_oracles_shadows(Shot shot, decltype(for_each_tracer)& on_tracers) {
    shot.settings.environment.sun =
        Sun{.direction = {0.7, 0.9, 0.3}, .irradiance = glm::vec3(3.0F)};
    shot.settings.anti_aliasing = false;
    const SunOracle oracle(shot);
    on_tracers([&](Renderer& renderer) {
        renderer.set_scene(Scene(shot.world), shot.settings);
        renderer.render(1);
        const Image sun = renderer.aov(Aov::sun);
        std::size_t lit = 0;
        std::size_t edges = 0;
        for (std::uint32_t y = 0; y < sun.height; ++y) {
            for (std::uint32_t x = 0; x < sun.width; ++x) {
                const glm::dvec2 centre(x + 0.5, y + 0.5);
                lit += sun.at(x, y, 1) > 0.0F ? 1 : 0;
                if (!oracle.agrees(centre, sun.at(x, y, 1))) {
                    ++edges;
                    EXPECT_TRUE(oracle.agrees_nearby(centre, sun.at(x, y, 1))) << x << ',' << y;
                }
            }
        }
        EXPECT_GT(lit, sun.pixel_count() / 5);
        EXPECT_LT(lit, sun.pixel_count());
        fmt::print("{} pixels, {} matched at an edge\n", sun.pixel_count(), edges);
    });
}

TEST(RealtimeLight, AHardSunCastsTheOraclesShadows) {
    expect_oracles_shadows(in_realtime(courtyard_shot(), 160, 120), for_each_tracer);
    expect_oracles_shadows(in_realtime(courtyard_shot(ten_kilometres), 160, 120), for_each_tracer);
    expect_oracles_shadows(cube_shot(), for_each_affordable_tracer);
}

/// The sun, sky and indirect AOVs of each seed.
std::array<Ensemble, 3> components(Renderer& renderer, const Shot& shot, std::uint32_t count) {
    std::array<Ensemble, 3> layers;
    for (std::uint32_t seed = 0; seed < seed_count; ++seed) {
        RenderSettings settings = shot.settings;
        settings.seed += seed;
        renderer.set_scene(Scene(shot.world), settings);
        renderer.render(count);
        layers[0].push_back(renderer.aov(Aov::sun));
        layers[1].push_back(renderer.aov(Aov::sky));
        layers[2].push_back(renderer.aov(Aov::indirect));
    }
    return layers;
}

void expect_references_components(Shot shot, decltype(for_each_tracer)& on_tracers) {
    shot.settings.denoiser = Denoiser::none;
    Shot exact = shot;
    exact.settings.mode = Mode::reference;
    exact.settings.seed = seed_count;
    Renderer reference = renderer_of(exact);
    const std::array expected = components(reference, exact, 64);
    on_tracers([&](Renderer& renderer) {
        const std::array found = components(renderer, shot, 48);
        for (std::size_t layer = 0; layer < found.size(); ++layer) {
            EXPECT_TRUE(same_expectation(found[layer], expected[layer], 4)) << "layer " << layer;
            EXPECT_GT(mean_value(found[layer].front()), 0.0);
        }
    });
}

TEST(RealtimeLight, EachComponentConvergesToTheReferences) {
    expect_references_components(in_realtime(courtyard_shot(), 32, 24), for_each_affordable_tracer);
}

TEST(RealtimeLight, SoDoesItWithLampsAndMoreBounces) {
    Shot shot = in_realtime(courtyard_shot(), 32, 24);
    shot.settings.materials = MaterialMode::full;
    shot.settings.bounces = 5;
    expect_references_components(shot, for_each_affordable_tracer);

    Renderer renderer = renderer_of(shot);
    renderer.render(128);
    EXPECT_NEAR(bias(renderer.image(), reference_picture(Scene(shot.world), shot.settings, 512)),
                0.0, 0.01)
        << "the picture holds the lamp's own light too";
}

TEST(RealtimeLight, TheSkyShowsThroughACloudBesideALamp) {
    SceneBuilder builder;
    const scene::MaterialId cloud = builder.add(glass(1.0F));
    Shot shot = pillar_shot();
    shot.world = builder
                     .grid(WorldBuilder()
                               .box({{-9, 0, -9}, {9, 9, 9}}, cloud)
                               .box({{0, 90, 0}, {1, 91, 1}}, lamp))
                     .build();
    shot.settings.materials = MaterialMode::full;
    Renderer renderer = renderer_of(shot);
    renderer.render(1);
    EXPECT_NEAR(renderer.image().at(48, 32, 1), shot.settings.environment.sky.color.g, 0.002);
}

TEST(RealtimeLight, AClosedRoomIsBlack) {
    Shot shot = pillar_shot();
    shot.world = WorldBuilder().room(grey).build();
    shot.settings.camera = perspective({0.11, 0.02, 0.23}, {-1.0, 0.3, -1.0}, 80.0);
    Renderer renderer = renderer_of(shot);
    renderer.render(4);
    EXPECT_EQ(std::ranges::max(renderer.image().values), 0.0F);
}

TEST(RealtimeLight, NoLightIsTooBrightOrTooDimToStore) {
    for (const float scale : {1e-12F, 1e14F}) {
        Shot shot = pillar_shot();
        Renderer renderer = renderer_of(shot);
        renderer.render(4);
        const double usual = mean_value(renderer.image());
        shot.settings.environment.sun.value().irradiance *= scale;
        shot.settings.environment.sky.color *= scale;
        renderer.set_settings(shot.settings);
        renderer.render(4);
        EXPECT_NEAR(mean_value(renderer.image()) / scale / usual, 1.0, 1e-3) << scale;
    }
}

TEST(RealtimeLight, TheFireflyClampLimitsOnlyIndirectLight) {
    Shot shot = pillar_shot();
    Renderer renderer = renderer_of(shot);
    renderer.render(1);
    const Image sun = renderer.aov(Aov::sun);
    ASSERT_GT(std::ranges::max(renderer.aov(Aov::indirect).values), 0.1F);

    shot.settings.firefly_clamp = 0.01F;
    renderer.set_settings(shot.settings);
    renderer.render(1);
    EXPECT_NEAR(bias(renderer.aov(Aov::sun), sun), 0.0, 1e-5);
    // The sun is aimed at, and the sun and the sky may be found by chance.
    EXPECT_LE(std::ranges::max(renderer.aov(Aov::indirect).values), 0.0301F);
}

} // namespace
} // namespace luxel::testing
