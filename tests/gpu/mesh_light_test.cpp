#include "gpu/harness.hpp"
#include "gpu/proofs.hpp"
#include "support/scene_builder.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace luxel::testing {
namespace {

using Light = scene::PunctualLight;
using scene::TextureSlot;

class MeshFormula : public ::testing::TestWithParam<KnownAnswer> {};

TEST_P(MeshFormula, Holds) {
    for_each_affordable_tracer(
        [](Renderer& renderer) { EXPECT_TRUE(gives(renderer, GetParam())); });
}

INSTANTIATE_TEST_SUITE_P(, MeshFormula, ::testing::ValuesIn(mesh_answers()),
                         ::testing::PrintToStringParamName());

// The floor is so small that none of its light comes back to it, and the lamp so far that it is
// seen at one angle.
TEST(Clearcoat, DimsWhatItsTriangleEmits) {
    constexpr double cosine = 0.2;
    const glm::vec3 slope(cosine, std::sqrt(1.0 - (cosine * cosine)), 0.0F);
    const auto light = [&](float clearcoat, const glm::dvec3& look_at) {
        SceneBuilder builder;
        const scene::MaterialId glow = builder.add({.base_color = glm::vec3(0.0F),
                                                    .emission = glm::vec3(1.0F),
                                                    .clearcoat = clearcoat,
                                                    .double_sided = true});
        builder.mesh({level_square(0.0F, 0.001F, grey),
                      quad({0, 2, 0}, 0.01F * slope, {0, 0, 0.01F}, glow)});
        Renderer renderer(test_device());
        renderer.set_scene(Scene(builder.build()),
                           {.width = 4,
                            .height = 4,
                            .camera = orthographic({0.0, 1.0, 0.0}, look_at, 0.001),
                            .environment = {.sky = uniform_sky(glm::vec3(0.0F))},
                            .bounces = 1});
        renderer.render(64);
        return mean_value(renderer.image());
    };
    const double reflected = 0.04 + (0.96 * std::pow(1.0 - cosine, 5.0));
    for (const glm::dvec3& look_at : {glm::dvec3(0.0), glm::dvec3(0.0, 2.0, 0.0)}) {
        EXPECT_NEAR(light(1.0F, look_at) / light(0.5F, look_at),
                    (1.0 - reflected) / (1.0 - (0.5 * reflected)), 1e-3);
    }
}

/// The courtyard with a turned grid, a textured awning with holes, a half-covering veil, and two
/// instances of a crate, one of them mirrored.
SceneBuilder furnished_yard(Paint voxel_lamp = grey) {
    SceneBuilder builder;
    const scene::MaterialId awning =
        builder.add({.double_sided = true,
                     .alpha_mode = scene::AlphaMode::mask,
                     .textures = {{TextureSlot::base_color, builder.random_texture(4)}}});
    const scene::MaterialId veil = builder.add(
        {.base_color = {0.9F, 0.8F, 0.2F}, .alpha_mode = scene::AlphaMode::blend, .alpha = 0.5F});
    return builder.grid(WorldBuilder().courtyard().box({{-6, 1, -6}, {-3, 4, -3}}, voxel_lamp))
        .grid(WorldBuilder().box({{-2, -1, -1}, {2, 1, 1}}, green),
              {pose({-0.3, 0.35, 0.5}, {0.08, 0.06, 0.1}, 30.0)})
        .mesh({quad({0.4F, 0.62F, 0.2F}, {0.35F, -0.05F, 0.0F}, {0.0F, 0.1F, -0.4F}, awning),
               quad({0.3F, 0.3F, 0.75F}, {0.2F, 0.0F, 0.0F}, {0.0F, 0.18F, 0.0F}, veil),
               level_square(-0.01F, 1.5F, grey)})
        .mesh({cube(1, red)}, {pose({0.5, 0.28, 0.3}, glm::dvec3(0.12), 40.0),
                               pose({-0.1, 0.3, -0.4}, {-0.1, 0.15, 0.08}, 10.0)});
}

Shot at_night(const SceneBuilder& builder) {
    Shot shot{builder.build(), courtyard_shot().settings};
    shot.settings.environment = {.sky = uniform_sky(glm::vec3(0.0F))};
    shot.settings.bounces = 4;
    return shot;
}

Shot by_day(const SceneBuilder& builder) {
    Shot shot = at_night(builder);
    shot.settings.environment = {.sun = courtyard_shot().settings.environment.sun};
    return shot;
}

/// A textured panel that shines one way, a mirrored instance of it, and one with holes that shines
/// both ways.
SceneBuilder with_glowing_panels(SceneBuilder builder) {
    scene::Material glow{.emission = glm::vec3(8.0F),
                         .textures = {{TextureSlot::emission, builder.random_texture(3)}}};
    const auto panel = [&] {
        return quad({0, 0, 0}, {0.2F, 0, 0}, {0, 0.15F, 0}, builder.add(glow));
    };
    builder.mesh({panel()},
                 {pose({0.3, 0.5, -0.6}), pose({-0.5, 0.35, 0.1}, {-1.0, 1.0, 1.0}, 70.0)});
    glow.double_sided = true;
    glow.alpha_mode = scene::AlphaMode::blend;
    glow.textures[TextureSlot::base_color] = builder.random_texture(2);
    return builder.mesh({panel()}, {pose({0.7, 0.4, 0.0}, glm::dvec3(1.0), -50.0)});
}

std::vector<Light> punctual_lights() {
    return {{.position = {0.3, 0.45, 0.45}, .intensity = {0.3F, 0.2F, 0.1F}},
            {.kind = Light::Kind::spot,
             .position = {0.6, 1.4, 0.9},
             .direction = glm::normalize(glm::dvec3(-0.4, -1.0, -0.5)),
             .intensity = {2.0F, 4.0F, 3.0F},
             .inner_angle = 0.2,
             .outer_angle = 0.6},
            {.kind = Light::Kind::directional,
             .direction = glm::normalize(glm::dvec3(-0.2, -0.7, -0.8)),
             .intensity = {0.5F, 1.0F, 2.0F}}};
}

/// Dim, with a bright patch above the horizon.
Sky sky_image() {
    Image image(16, 8, 3);
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            const bool bright = y == 2 && (x == 14 || x == 15);
            for (std::uint32_t channel = 0; channel < 3; ++channel) {
                image.at(x, y, channel) =
                    bright ? 20.0F : 0.1F * static_cast<float>((x + (y * channel)) % 5);
            }
        }
    }
    return {SkyModel::image, {1.0F, 0.8F, 0.6F}, std::make_shared<const Image>(image), 40.0};
}

Shot under_every_light() {
    SceneBuilder builder = with_glowing_panels(furnished_yard(lamp));
    for (const Light& light : punctual_lights()) {
        builder.light(light);
    }
    Shot shot = by_day(builder);
    shot.settings.environment.sky = sky_image();
    return shot;
}

TEST(MeshesMatchTheOracle, GridsAndMeshesShadowAndLightEachOther) {
    expect_oracles_picture(by_day(furnished_yard()));
}

TEST(MeshesMatchTheOracle, UnderEmissiveVoxels) {
    expect_oracles_picture(
        at_night(furnished_yard().grid(WorldBuilder().box({{0, 0, 0}, {2, 1, 3}}, lamp),
                                       {pose({0.2, 0.3, 0.0}, {0.1, 0.05, -0.08}, 50.0),
                                        pose({-0.5, 0.15, -0.4}, glm::dvec3(0.1))})));
}

TEST(MeshesMatchTheOracle, UnderTexturedEmissiveTriangles) {
    expect_oracles_picture(at_night(with_glowing_panels(furnished_yard())));
}

TEST(MeshesMatchTheOracle, UnderEachPunctualLight) {
    for (const Light& light : punctual_lights()) {
        SCOPED_TRACE(static_cast<int>(light.kind));
        expect_oracles_picture(at_night(furnished_yard().light(light)));
    }
}

TEST(MeshesMatchTheOracle, UnderASkyImage) {
    Shot shot = at_night(furnished_yard());
    shot.settings.environment.sky = sky_image();
    expect_oracles_picture(shot);
}

TEST(MeshesMatchTheOracle, UnderEveryLightOnEveryTracer) {
    expect_oracles_picture(under_every_light(), for_each_tracer);
    expect_oracles_picture(moved(under_every_light(), ten_kilometres_in_metres), for_each_tracer);
}

TEST(MeshesMatchTheOracle, WithDiffuseMaterials) {
    Shot shot = under_every_light();
    shot.settings.materials = MaterialMode::diffuse;
    expect_oracles_picture(shot);
}

TEST(MeshesMatchTheOracle, ThroughALens) {
    const Shot sharp = by_day(furnished_yard());
    Shot blurred = sharp;
    blurred.settings.camera.aperture_radius = 0.15;
    expect_oracles_picture(blurred);
    blurred.settings.camera.focus_distance = 0.9;
    expect_oracles_picture(blurred);
    EXPECT_FALSE(same_expectation(oracle_seeds(blurred, 8), oracle_seeds(sharp, 8), 4));
}

TEST(ThePicture, AnswersToAnInstanceThatMoves) {
    const Shot before = under_every_light();
    scene::Snapshot changed = *before.world;
    changed.meshes.at(1).world_from_object[3] += glm::dvec3(-0.2, 0.1, 0.3);
    const Shot after{std::make_shared<const scene::Snapshot>(changed), before.settings};
    const Ensemble expected = oracle_seeds(after, 16);
    for_each_tracer([&](Renderer& renderer) {
        EXPECT_FALSE(same_expectation(render_seeds(renderer, before, 16), expected, 4));
        EXPECT_TRUE(same_expectation(render_seeds(renderer, after, 16), expected, 4));
    });
}

} // namespace
} // namespace luxel::testing
