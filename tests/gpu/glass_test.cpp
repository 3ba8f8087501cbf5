#include "gpu/harness.hpp"
#include "gpu/proofs.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>

namespace luxel::testing {
namespace {

class GlassFormula : public ::testing::TestWithParam<KnownAnswer> {};

TEST_P(GlassFormula, Holds) {
    for_each_affordable_tracer(
        [](Renderer& renderer) { EXPECT_TRUE(gives(renderer, GetParam())); });
}

INSTANTIATE_TEST_SUITE_P(, GlassFormula, ::testing::ValuesIn(glass_answers()),
                         ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Panes, GlassFormula, ::testing::ValuesIn(pane_answers()),
                         ::testing::PrintToStringParamName());

constexpr glm::vec3 tint{0.95F, 0.85F, 0.7F};

Sun sun_of_radius(double degrees) {
    return {{0.5, 0.9, 0.2}, {6.0F, 5.0F, 4.0F}, degrees};
}

enum class Glazing : std::uint8_t { voxel_pane, thin_glass };

/// A room whose only opening is a glazed skylight, seen from inside.
Shot glazed_room(Glazing glazing, double sun_radius, std::uint32_t bounces) {
    constexpr scene::CellBox skylight{{-2, 5, -3}, {5, 6, 4}};
    SceneBuilder builder;
    scene::Material pane = glass(1.5F, tint);
    WorldBuilder cells;
    cells.room(grey).box({{-3, -5, -3}, {-1, -3, -1}}, red);
    if (glazing == Glazing::voxel_pane) {
        pane.absorption = {3.0F, 1.0F, 0.0F};
        cells.box(skylight, builder.add(pane));
    } else {
        pane.thin = true;
        cells.box(skylight, scene::air);
        builder.mesh({level_square(0.55F, 0.55F, builder.add(pane))});
    }
    return {builder.grid(cells).build(),
            {.width = 16,
             .height = 12,
             .camera = perspective({0.4, 0.1, 0.4}, {-0.3, -0.4, -0.2}, 70.0),
             .environment = {.sun = sun_of_radius(sun_radius), .sky = uniform_sky(glm::vec3(0.2F))},
             .bounces = bounces}};
}

/// The mean over pixels of their variance among seeds.
double noise_of(const Ensemble& images) {
    double sum = 0.0;
    for (std::size_t index = 1; index < images.size(); ++index) {
        sum += mean_squared_error(images[index], images[index - 1]) / 2.0;
    }
    return sum / static_cast<double>(images.size() - 1);
}

class GlazedRoom : public ::testing::TestWithParam<Glazing> {};

TEST_P(GlazedRoom, MatchesTheOracleAtEachBounceLimit) {
    for (const std::uint32_t bounces : {2U, 3U, 4U}) {
        SCOPED_TRACE(fmt::format("{} bounces", bounces));
        expect_oracles_picture(glazed_room(GetParam(), 25.0, bounces), for_each_affordable_tracer,
                               64);
    }
}

TEST_P(GlazedRoom, MatchesTheOracleOnEveryTracer) {
    expect_oracles_picture(glazed_room(GetParam(), 25.0, 10), for_each_tracer, 64);
}

TEST_P(GlazedRoom, IsFarQuieterThanChanceAlone) {
    const Shot shot = glazed_room(GetParam(), 2.0, 4);
    const double by_chance = noise_of(oracle_seeds(shot, 64));
    for_each_affordable_tracer([&](Renderer& renderer) {
        const double noise = noise_of(render_seeds(renderer, shot, 64));
        fmt::print("Chance alone has {:.0f} times the variance\n", by_chance / noise);
        EXPECT_LT(noise, by_chance / 20.0);
    });
}

INSTANTIATE_TEST_SUITE_P(, GlazedRoom, ::testing::Values(Glazing::voxel_pane, Glazing::thin_glass),
                         [](const auto& test) {
                             return test.param == Glazing::voxel_pane ? "voxel_pane" : "thin_glass";
                         });

/// On the ground, under a wide sun and beside a lamp.
Shot still_life(SceneBuilder& builder, WorldBuilder& cells) {
    return {builder.grid(cells.box({{-7, 0, -6}, {-4, 4, -3}}, lamp)).build(),
            {.width = 24,
             .height = 16,
             .camera = perspective({0.9, 1.1, 1.6}, {0.0, 0.2, 0.0}, 40.0),
             .environment = {.sun = sun_of_radius(30.0),
                             .ground = Ground{.height = -0.05, .albedo = glm::vec3(0.6F)}},
             .bounces = 10}};
}

// Shadow rays may pass the tank's parallel faces, but not its corners or the mesh.
TEST(GlassMatchesTheOracle, ATankOfWaterAndASolidMesh) {
    SceneBuilder builder;
    scene::Material water = glass(1.33F);
    water.absorption = {2.0F, 0.5F, 0.1F};
    const scene::MaterialId solid = builder.add(glass(1.5F, tint));
    builder.mesh({cube(1, solid)}, {pose({0.5, 0.3, 0.0}, {0.15, 0.2, -0.15}, 35.0)});
    expect_oracles_picture(
        still_life(builder, WorldBuilder()
                                .box({{-4, 0, -2}, {2, 5, 4}}, solid)
                                .box({{-3, 1, -1}, {1, 5, 3}}, builder.add(water))
                                .box({{-2, 1, 0}, {0, 2, 2}}, red)),
        for_each_tracer, 64);
}

TEST(GlassMatchesTheOracle, ACloudAndAMilkyMesh) {
    SceneBuilder builder;
    scene::Material cloud = glass(1.0F, tint);
    cloud.scattering = {6.0F, 4.0F, 3.0F};
    cloud.absorption = {0.2F, 0.5F, 1.0F};
    cloud.anisotropy = 0.6F;
    scene::Material milk = glass(1.3F);
    milk.scattering = glm::vec3(5.0F);
    milk.anisotropy = -0.3F;
    builder.mesh({cube(1, builder.add(milk))}, {pose({0.55, 0.3, 0.0}, glm::dvec3(0.15), 35.0)});
    Shot shot = still_life(builder, WorldBuilder()
                                        .box({{-4, 0, -3}, {2, 5, 4}}, builder.add(cloud))
                                        .box({{-2, 1, 0}, {0, 3, 2}}, red));
    expect_oracles_picture(shot, for_each_affordable_tracer, 64);
    shot.settings.bounces = 1;
    expect_oracles_picture(shot, for_each_affordable_tracer, 64);
}

/// From enough samples for a standard error of 0.15%, if 2,048 a seed are.
Estimate precise_mean(Renderer& renderer, const Shot& shot) {
    for (std::uint32_t samples = 32;; samples *= 4) {
        const Estimate found = estimate(render_seeds(renderer, shot, samples), mean_value);
        if (found.standard_error < 0.0015 || samples == 2048) {
            return found;
        }
    }
}

// The bounds are those that the energy tables are held to.
TEST(FurnaceScene, WhiteMetalAndRoughGlassLoseUnderOnePercent) {
    const auto rough = [](scene::Material material, float roughness) {
        material.roughness = roughness;
        return material;
    };
    const scene::Material metal{.base_color = glm::vec3(1.0F), .metallic = 1.0F};
    for (const scene::Material& material :
         {rough(metal, 0.0F), rough(metal, 0.4F), metal, glass(1.5F), rough(glass(1.5F), 0.4F)}) {
        SCOPED_TRACE(
            fmt::format("metallic {}, roughness {}", material.metallic, material.roughness));
        SceneBuilder builder;
        const scene::MaterialId id = builder.add(material);
        builder
            .grid(WorldBuilder()
                      .box({{-6, -4, -3}, {0, -2, 3}}, id)
                      .box({{-6, -2, -3}, {-4, 3, 3}}, id))
            .mesh({ball(4, id)}, {pose({0.2, 0.2, 0.0}, glm::dvec3(0.35))});
        const Shot shot{builder.build(),
                        {.width = 16,
                         .height = 16,
                         .camera = perspective({0.9, 0.9, 1.4}, {-0.1, 0.0, 0.0}, 25.0),
                         .environment = {.sky = uniform_sky(glm::vec3(1.0F))},
                         .bounces = 256}};
        for_each_affordable_tracer([&](Renderer& renderer) {
            const Estimate albedo = precise_mean(renderer, shot);
            fmt::print("Metallic {}, roughness {}: {:.4f} ± {:.4f}\n", material.metallic,
                       material.roughness, albedo.mean, albedo.standard_error);
            EXPECT_GT(albedo.mean, 0.99);
            EXPECT_LT(albedo.mean, 1.005);
        });
    }
}

} // namespace
} // namespace luxel::testing
