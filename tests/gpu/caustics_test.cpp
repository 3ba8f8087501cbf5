// Lights of no size, by way of smooth glass and mirrors.

#include "gpu/proofs.hpp"
#include "oracle/lights.hpp"
#include "oracle/optics.hpp"
#include "shade/smoothness.hpp"
#include "support/formulas.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <glm/exponential.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <cmath>
#include <memory>
#include <numbers>

namespace luxel::testing {
namespace {

using namespace formulas;

constexpr double ior = 1.5;
constexpr double thickness = 0.2;
constexpr glm::vec3 tint{0.9F, 0.7F, 0.5F};
constexpr double absorption = 1.5;
constexpr double eye_height = 0.05;
/// The search stops within 0.06° of a way, and takes derivatives by differences.
constexpr double search_error = 0.002;

std::uint32_t effort() {
    return can_afford_everything() ? 6 : 1;
}

const scene::Material mirror{.base_color = tint, .metallic = 1.0F, .roughness = 0.0F};

scene::Material dark_glass() {
    scene::Material material = glass(ior, tint);
    material.absorption = glm::vec3(absorption);
    return material;
}

/// A little of everything, deep under the floor, so that all scenes here share one pipeline.
SceneBuilder workshop() {
    SceneBuilder builder;
    const scene::MaterialId solid = builder.add(dark_glass());
    builder.grid(WorldBuilder().box({{0, -90, 0}, {1, -89, 1}}, solid))
        .mesh({cube(1, solid), level_square(2.0F, 0.1F, builder.add(mirror))},
              {pose({0, -9, 1}, glm::dvec3(0.01)), pose({0, -9, 2}, glm::dvec3(0.01))});
    return builder;
}

/// For the same reason.
const PunctualLight faint_lamp{.position = {0, -9, -1}, .intensity = glm::vec3(1e-20F)};

struct Formula {
    std::string name;
    SceneBuilder builder;
    /// Towards a hard sun, if there is one.
    std::optional<glm::dvec3> sun;
    std::uint32_t bounces = 3;
    /// The floor's irradiance, over `sun_irradiance`.
    glm::dvec3 share{0.0};
    std::uint32_t samples = 4;

    friend std::ostream& operator<<(std::ostream& stream, const Formula& formula) {
        return stream << formula.name;
    }
};

SceneBuilder pane(bool of_voxels) {
    SceneBuilder builder = workshop();
    const scene::MaterialId solid = builder.add(dark_glass());
    return of_voxels ? builder.grid(WorldBuilder().box({{-30, 10, -30}, {30, 12, 30}}, solid))
                     : builder.mesh({cube(1, solid)}, {pose({0.3, 1.1, 0.0}, {3.0, 0.1, 3.0})});
}

/// A ray from the floor through that pane, to a height of 2 m.
struct Crossing {
    double sine = 0.0;

    [[nodiscard]] double cosine() const { return std::sqrt(1.0 - (sine * sine)); }
    /// The root of the squared index less the squared sine.
    [[nodiscard]] double depth() const { return std::sqrt((ior * ior) - (sine * sine)); }
    [[nodiscard]] double reach() const {
        return sine * (((2.0 - thickness) / cosine()) + (thickness / depth()));
    }
    [[nodiscard]] double length_in_glass() const { return thickness * ior / depth(); }
    [[nodiscard]] glm::dvec3 passing() const {
        const glm::dvec3 face = (1.0 - oracle::reflectance(cosine(), ior)) * glm::dvec3(tint);
        return face * face * std::exp(-absorption * length_in_glass());
    }
    /// From a unit of intensity at its end: a ring of directions falls on a ring of the floor.
    [[nodiscard]] glm::dvec3 irradiance() const {
        const double widening = ((2.0 - thickness) / std::pow(cosine(), 3.0)) +
                                (thickness * ior * ior / std::pow(depth(), 3.0));
        return passing() * sine / (cosine() * reach() * widening);
    }
};

void add_panes(std::vector<Formula>& formulas) {
    constexpr Crossing ray{0.6};
    PunctualLight light{.position = {ray.reach(), 2.0, 0.0}, .intensity = sun_irradiance};
    formulas.push_back({"point_through_voxels", pane(true).light(light), {}, 3, ray.irradiance()});
    formulas.push_back({"point_through_a_mesh", pane(false).light(light), {}, 3, ray.irradiance()});
    formulas.push_back({"a_pane_costs_two_bounces", pane(true).light(light), {}, 2});

    light.kind = PunctualLight::Kind::spot;
    light.outer_angle = 1.2;
    light.range = 4.0;
    const double ramp = (ray.cosine() - std::cos(1.2)) / (1.0 - std::cos(1.2));
    const double length = ((2.0 - thickness) / ray.cosine()) + ray.length_in_glass();
    formulas.push_back({"spot_through_voxels",
                        pane(true).light(light),
                        {},
                        3,
                        ray.irradiance() * ramp * ramp * (1.0 - std::pow(length / 4.0, 4.0))});

    const glm::dvec3 sun(ray.sine, ray.cosine(), 0.0);
    formulas.push_back({"sun_through_a_mesh", pane(false), sun, 3, ray.passing() * ray.cosine()});
    formulas.push_back(
        {"sun_through_voxels_once", pane(true), sun, 3, ray.passing() * ray.cosine()});

    // A frame blocks the straight line, but not the way that the light takes.
    light = {.position = light.position, .intensity = sun_irradiance};
    constexpr double height = 0.99;
    const double edge = height * ((ray.reach() / 2.0) + (ray.sine / ray.cosine())) / 2.0;
    SceneBuilder framed = pane(true).light(light);
    framed.mesh({level_square(0.0F, 0.5F, framed.add({.base_color = black}))},
                {pose({edge - 0.5, height, 0.0})});
    formulas.push_back({"point_past_a_frame", framed, {}, 3, ray.irradiance(), 512});
}

/// The floor lies in the glass, and the straight line to each light is reflected totally.
void add_pools(std::vector<Formula>& formulas) {
    constexpr Crossing ray{0.9};
    const auto pool = [] {
        SceneBuilder builder = workshop();
        return builder.mesh({cube(1, builder.add(dark_glass()))},
                            {pose({0.3, thickness - 0.5, 0.0}, {6.0, 0.5, 6.0})});
    };
    // Light crosses one face, and the eye is in the glass too.
    const glm::dvec3 passing = glm::sqrt(ray.passing()) *
                               std::exp(-absorption * ((ray.length_in_glass() / 2.0) + eye_height));
    formulas.push_back({"low_sun_under_a_surface", pool(), glm::dvec3(ray.sine, ray.cosine(), 0.0),
                        2, passing * ray.cosine()});
    formulas.push_back(
        {"low_point_under_a_surface",
         pool().light({.position = {ray.reach(), 2.0, 0.0}, .intensity = sun_irradiance}),
         {},
         2,
         ray.irradiance() * passing / ray.passing()});
}

void add_lenses(std::vector<Formula>& formulas) {
    constexpr double radius = 0.2;
    constexpr double height = 1.0;
    constexpr double focus = ior * radius / (2.0 * (ior - 1.0));
    SceneBuilder lens = workshop();
    lens.mesh({ball(41, lens.add(dark_glass()))}, {pose({0.0, height, 0.0}, glm::dvec3(radius))});
    const glm::dvec3 face = 0.96 * glm::dvec3(tint);
    const glm::dvec3 passing = face * face * std::exp(-absorption * 2.0 * radius);
    formulas.push_back({"sun_through_a_ball", lens, glm::dvec3(0.0, 1.0, 0.0), 3,
                        passing / std::pow(1.0 - (height / focus), 2.0)});
    lens.light({.position = {0.0, height + 3.0, 0.0}, .intensity = sun_irradiance});
    formulas.push_back({"point_through_a_ball",
                        lens,
                        {},
                        3,
                        passing / std::pow(height + 3.0 - (height * 3.0 / focus), 2.0)});
}

/// The light shows through two faces of a cube, in directions that are 0.1° apart.
void add_lantern(std::vector<Formula>& formulas) {
    constexpr double height = 5.0;
    constexpr Crossing ray{std::numbers::sqrt2 / 2.0};
    SceneBuilder lantern = workshop();
    lantern
        .mesh({cube(1, lantern.add(glass(ior)))},
              {glm::rotate(pose({0.0, height, 0.0}, glm::dvec3(0.01)), std::numbers::pi / 4.0,
                           {0.0, 0.0, 1.0})})
        .light({.position = {0.0, height, 0.0}, .intensity = sun_irradiance});
    // A face spreads the light by the squared index and the ratio of the cosines.
    const double face =
        (1.0 - oracle::reflectance(ray.cosine(), ior)) * ray.cosine() / (ior * ray.depth());
    formulas.push_back(
        {"point_in_a_small_cube", lantern, {}, 2, glm::dvec3(2.0 * face / (height * height)), 512});
}

void add_mirrors(std::vector<Formula>& formulas) {
    // The spot faces away from the floor, and stands in the way to its image.
    const PunctualLight spot{.kind = PunctualLight::Kind::spot,
                             .position = {0.0, 0.7, 0.0},
                             .direction = {0.0, 1.0, 0.0},
                             .intensity = sun_irradiance,
                             .inner_angle = 0.5};
    SceneBuilder flat = workshop().light(spot);
    flat.mesh({level_square(1.0F, 0.1F, flat.add(mirror))});
    formulas.push_back(
        {"spot_in_a_small_mirror", flat, {}, 2, glm::dvec3(tint) / (1.3 * 1.3), 512});
    scene::Material mist = glass(1.0F);
    mist.absorption = glm::vec3(absorption);
    flat.grid(WorldBuilder().box({{-9, 8, -9}, {9, 9, 9}}, flat.add(mist)));
    formulas.push_back({"spot_in_a_mirror_beyond_a_cloud",
                        flat,
                        {},
                        2,
                        glm::dvec3(tint) * std::exp(-0.2 * absorption) / (1.3 * 1.3),
                        512});
    SceneBuilder convex = workshop().light(spot);
    convex.mesh({ball(101, convex.add(mirror))}, {pose({0.0, 1.5, 0.0}, glm::dvec3(0.5))});
    formulas.push_back({"spot_in_a_convex_mirror",
                        convex,
                        {},
                        2,
                        glm::dvec3(tint) / std::pow(1.3 + (2.0 * 0.3 / 0.5), 2.0),
                        512});
}

std::vector<Formula> all_formulas() {
    std::vector<Formula> formulas;
    add_panes(formulas);
    add_pools(formulas);
    add_lenses(formulas);
    add_lantern(formulas);
    add_mirrors(formulas);
    return formulas;
}

::testing::AssertionResult holds(Renderer& renderer, Formula formula) {
    // The floor is so small that none of its own light comes back to it.
    formula.builder.mesh({level_square(0.0F, 0.001F, grey)}).light(faint_lamp);
    Shot shot = in_the_dark(formula.builder.build(), from_above(eye_height, 0.001));
    shot.settings.bounces = formula.bounces;
    shot.settings.environment.sun = {formula.sun.value_or(glm::dvec3(0.0, 1.0, 0.0)),
                                     formula.sun ? sun_irradiance : black, 0.0};
    const glm::dvec3 radiance = formula.share *
                                glm::dvec3(sun_irradiance * material_of(grey).base_color) /
                                std::numbers::pi;
    const double exact = mean_value(flat(radiance));
    const Estimate found =
        estimate(render_seeds(renderer, shot, formula.samples * effort()), mean_value);
    const std::string figures =
        fmt::format("{:.6g} ± {:.2g} against {:.6g}", found.mean, found.standard_error, exact);
    fmt::print("{}\n", figures);
    const double allowed = (3.0 * found.standard_error) + (search_error * exact) + 1e-15;
    return std::abs(found.mean - exact) <= allowed && found.standard_error <= (0.02 * exact) + 1e-15
               ? ::testing::AssertionSuccess()
               : ::testing::AssertionFailure() << figures;
}

class CausticFormula : public ::testing::TestWithParam<Formula> {};

TEST_P(CausticFormula, Holds) {
    for_each_affordable_tracer(
        [](Renderer& renderer) { EXPECT_TRUE(holds(renderer, GetParam())); });
}

INSTANTIATE_TEST_SUITE_P(, CausticFormula, ::testing::ValuesIn(all_formulas()),
                         ::testing::PrintToStringParamName());

/// The floor under a tank of water, a cloud, thin glass and two turned cubes, one of them milky.
Shot under_the_glassware() {
    SceneBuilder builder = workshop();
    scene::Material milk = glass(1.3F);
    milk.scattering = glm::vec3(3.0F);
    scene::Material cloud = glass(1.0F);
    cloud.scattering = {2.0F, 1.0F, 0.5F};
    scene::Material sheet = glass(ior, tint);
    sheet.thin = true;
    const scene::MaterialId solid = builder.add(glass(ior));
    builder
        .grid(WorldBuilder()
                  .box({{-6, 1, -5}, {-1, 5, 0}}, solid)
                  .box({{-5, 2, -4}, {-2, 5, -1}}, builder.add(glass(1.33F)))
                  .box({{-6, 5, -5}, {2, 7, 0}}, builder.add(cloud)))
        .mesh({cube(1, solid)}, {pose({0.45, 0.4, -0.2}, glm::dvec3(0.16), 35.0)})
        .mesh({cube(1, builder.add(milk))}, {pose({-0.2, 0.4, 0.4}, glm::dvec3(0.16), 50.0)})
        .mesh({quad({0.1F, 0.4F, 0.4F}, {0, 0, 0.3F}, {0, 0.3F, 0}, builder.add(sheet)),
               level_square(0.0F, 1.0F, grey)});
    Shot shot = in_the_dark(builder.build(), from_above(0.05, 1.4));
    shot.settings.width = shot.settings.height = 16;
    shot.settings.environment.sun = {{0.4, 0.9, 0.1}, sun_irradiance, 15.0};
    shot.settings.bounces = 6;
    return shot;
}

/// A sun with a disc, which paths find by chance, is the mean of the hard suns across it.
::testing::AssertionResult hard_suns_add_up(Renderer& renderer, const Shot& shot,
                                            const Ensemble& expected) {
    const std::uint32_t suns = 16 * effort();
    const oracle::SunDisc disc(shot.settings.environment.sun.value());
    const glm::dvec3 centre = glm::normalize(shot.settings.environment.sun.value().direction);
    RenderSettings settings = shot.settings;
    settings.environment.sun.value().radius_degrees = 0.0;
    auto world = std::make_shared<scene::Snapshot>(*shot.world);
    world->lights.push_back(faint_lamp);
    renderer.set_scene(Scene(SharedSnapshot(world)), settings);
    const Ensemble found = over_seeds(0, [&](std::uint32_t seed) {
        oracle::Random random(seed);
        Image mean(settings.width, settings.height, 3);
        oracle::Beam beam;
        for (std::uint32_t sun = 0; sun < suns; ++sun) {
            // Pairs on opposite sides of the centre cancel most of the noise of their choice.
            if (sun % 2 == 0) {
                beam = disc.sample(random);
            } else {
                beam.direction = -glm::reflect(beam.direction, centre);
            }
            settings.environment.sun = {beam.direction, beam.irradiance, 0.0};
            const Image image = render_seed(renderer, settings, (seed * suns) + sun, 4 * effort());
            for (std::size_t index = 0; index < mean.values.size(); ++index) {
                mean.values[index] += image.values[index] / static_cast<float>(suns);
            }
        }
        return mean;
    });
    const ::testing::AssertionResult result = same_expectation(found, expected, 4);
    fmt::print("{}\n", result.message());
    return result;
}

::testing::AssertionResult glassware_matches_the_oracle(Renderer& renderer) {
    static const Ensemble expected = oracle_seeds(under_the_glassware(), 512 * effort());
    return hard_suns_add_up(renderer, under_the_glassware(), expected);
}

TEST(Caustics, OfHardSunsAddUpToTheOraclesOfADisc) {
    for_each_affordable_tracer(
        [](Renderer& renderer) { EXPECT_TRUE(glassware_matches_the_oracle(renderer)); });
}

// Only some of a long path's scatterings search.
TEST(Caustics, AddUpDeepInMilk) {
    SceneBuilder builder = workshop();
    scene::Material milk = glass(1.3F);
    milk.scattering = glm::vec3(12.0F);
    Shot shot = under_the_glassware();
    shot.world = builder.mesh({cube(1, builder.add(milk))}, {pose({}, glm::dvec3(0.3))}).build();
    shot.settings.camera = from_above(1.0, 0.5);
    shot.settings.width = shot.settings.height = 8;
    shot.settings.environment.sun.value().direction = {0.9, 0.4, 0.1};
    shot.settings.bounces = 32;
    Renderer renderer(test_device());
    EXPECT_TRUE(hard_suns_add_up(renderer, shot, oracle_seeds(shot, 1024 * effort())));
}

// The oracle has no shading normals.
TEST(Caustics, OfNormalMapsAndCoatsAddUpToThoseOfADisc) {
    if (!can_afford_everything()) {
        GTEST_SKIP() << "its pipelines take a CPU driver long to compile";
    }
    SceneBuilder builder;
    const scene::TextureUse ripples = builder.texture(64, [](int x, int y) {
        return glm::ivec4(128 + (25.0 * std::sin(0.5 * x)), 128 + (25.0 * std::sin(0.3 * y)), 250,
                          255);
    });
    scene::Material coated = mirror;
    coated.clearcoat = 1.0F;
    coated.textures[scene::TextureSlot::normal] = ripples;
    scene::Material water = glass(1.33F);
    water.textures[scene::TextureSlot::normal] = ripples;
    std::vector parts{quad({-0.7F, 0.6F, 0.0F}, {0, 0, -0.7F}, {0, 0.5F, 0}, builder.add(coated)),
                      quad({0.4F, 0.5F, 0.0F}, {0.4F, 0, 0}, {0, 0, -0.7F}, builder.add(water))};
    for (scene::Primitive& part : parts) {
        const glm::vec3 along = glm::normalize(part.positions[1] - part.positions[0]);
        part.tangents.assign(part.positions.size(), {along, 1.0F});
    }
    Shot shot = under_the_glassware();
    shot.world = builder.mesh(parts).mesh({level_square(0.0F, 1.0F, grey)}).build();
    Renderer renderer(test_device());
    EXPECT_TRUE(hard_suns_add_up(renderer, shot, render_seeds(renderer, shot, 8192)));
}

TEST(Caustics, AreSoughtIfMostOfATextureIsSmooth) {
    const auto casts = [](int smooth_rows) {
        SceneBuilder builder;
        scene::Material metal{.metallic = 1.0F, .roughness = 1.0F};
        metal.textures[scene::TextureSlot::metallic_roughness] =
            builder.texture(100, [&](int, int y) { return glm::ivec4(y < smooth_rows ? 5 : 100); });
        return shade::casts_caustics(metal, *builder.build());
    };
    EXPECT_FALSE(casts(40));
    EXPECT_TRUE(casts(60));
}

TEST(PlantedError, CausticsWithoutTrialsAreCaught) {
    if (!can_afford_everything()) {
        GTEST_SKIP() << "its pipeline takes a CPU driver long to compile";
    }
    Renderer renderer(device_with("no_trials", "reference_compute"), {.tracer = Tracer::compute});
    EXPECT_FALSE(glassware_matches_the_oracle(renderer));
}

} // namespace
} // namespace luxel::testing
