// Clear things that touch, nest or hold the eye.

#include "gpu/proofs.hpp"
#include "support/formulas.hpp"
#include "support/scene_builder.hpp"

#include <glm/exponential.hpp>

#include <algorithm>
#include <cmath>

namespace luxel::testing {
namespace {

using namespace formulas;

// Of an index of 1.5, head-on.
constexpr double reflected = 0.04;

Shot under_the_sky(const SceneBuilder& builder, const Camera& camera) {
    Shot shot = in_the_dark(builder.build(), camera);
    shot.settings.environment.sky = uniform_sky(sky_radiance);
    shot.settings.bounces = max_bounces;
    return shot;
}

KnownAnswer furnace(const char* name, const SceneBuilder& builder) {
    return {name, under_the_sky(builder, perspective({0.7, 2.0, 1.1}, {0.0, 0.3, 0.0}, 12.0)),
            flat(sky_radiance), 64, 4};
}

WorldBuilder block(int half_side, scene::MaterialId material) {
    WorldBuilder cells;
    cells.box({glm::ivec3(-half_side), glm::ivec3(half_side)}, material);
    return cells;
}

/// A cube of glass with its base at a height of zero.
SceneBuilder standing_glass(bool of_voxels, const scene::Material& material = glass(1.5F)) {
    SceneBuilder builder;
    const scene::MaterialId id = builder.add(material);
    WorldBuilder cells = block(4, id);
    return of_voxels ? builder.grid(cells, {pose({0.0, 0.4, 0.0}, glm::dvec3(0.1))})
                     : builder.mesh({cube(1, id)}, {pose({0.0, 0.4, 0.0}, glm::dvec3(0.4))});
}

void add_contacts(std::vector<KnownAnswer>& answers) {
    for (const bool of_voxels : {false, true}) {
        SceneBuilder builder = standing_glass(of_voxels);
        builder.mesh({level_square(0.0F, 3.0F, builder.add({.base_color = black}))});
        answers.push_back({of_voxels ? "voxels_touch_their_floor" : "a_mesh_touches_its_floor",
                           under_the_sky(builder, from_above(2.0)),
                           flat(reflected * glm::dvec3(sky_radiance)), 64, 4});
    }
    answers.push_back(furnace("glass_on_white_ground", standing_glass(false)));
    answers.back().shot.settings.environment.ground = Ground{.albedo = glm::vec3(1.0F)};
}

void add_nests(std::vector<KnownAnswer>& answers) {
    SceneBuilder grids = standing_glass(true);
    WorldBuilder water = block(2, grids.add(glass(1.33F)));
    answers.push_back(furnace("a_grid_in_a_grid",
                              grids.grid(water, {pose({0.0, 0.4, 0.0}, glm::dvec3(0.1), 20.0)})));

    SceneBuilder meshes = standing_glass(false);
    meshes.mesh({cube(1, meshes.add(glass(1.33F)))}, {pose({0.0, 0.4, 0.0}, glm::dvec3(0.3))});
    meshes.mesh({cube(1, meshes.add(glass(1.2F)))},
                {pose({0.0, 0.4, 0.0}, glm::dvec3(0.15), 30.0)});
    answers.push_back(furnace("three_meshes_deep", meshes));
}

std::vector<KnownAnswer> media_answers() {
    std::vector<KnownAnswer> answers;
    add_contacts(answers);
    add_nests(answers);

    scene::Material red_mist = glass(1.0F);
    red_mist.scattering = {12.0F, 1.0F, 0.0F};
    answers.push_back(furnace("coloured_scattering", standing_glass(false, red_mist)));

    scene::Material dark = glass(1.5F);
    dark.absorption = {0.5F, 2.0F, 4.0F};
    Shot inside = under_the_sky(standing_glass(false, dark), from_above(0.3));
    inside.settings.bounces = 1;
    const glm::dvec3 kept = glm::exp(-0.3 * glm::dvec3(dark.absorption));
    answers.push_back({"an_eye_inside_a_mesh", inside,
                       flat((1.0 - reflected) * 1.5 * 1.5 * kept * glm::dvec3(sky_radiance)), 64,
                       4});

    SceneBuilder leaning;
    scene::Primitive floor = level_square(0.3F, 2.0F, leaning.add({.base_color = glm::vec3(1.0F)}));
    floor.normals.assign(floor.positions.size(), glm::normalize(glm::vec3(0.8F, 0.5F, 0.3F)));
    answers.push_back(furnace("leaning_normals_under_a_sky_image", leaning.mesh({floor})));
    auto white = std::make_shared<Image>(8, 4, 3);
    std::ranges::fill(white->values, 1.0F);
    answers.back().shot.settings.environment.sky = {SkyModel::image, sky_radiance, white};
    return answers;
}

class MediaFormula : public ::testing::TestWithParam<KnownAnswer> {};

TEST_P(MediaFormula, Holds) {
    for_each_affordable_tracer(
        [](Renderer& renderer) { EXPECT_TRUE(gives(renderer, GetParam())); });
}

INSTANTIATE_TEST_SUITE_P(, MediaFormula, ::testing::ValuesIn(media_answers()),
                         ::testing::PrintToStringParamName());

TEST(Pane, PassesAPointLight) {
    SceneBuilder builder;
    WorldBuilder cells;
    cells.box({{-9, -1, -9}, {9, 0, 9}}, grey)
        .box({{-9, 10, -9}, {9, 11, 9}}, builder.add(glass(1.5F)));
    builder.grid(cells).light({.position = {0.0, 2.0, 0.0}, .intensity = sun_irradiance * 4.0F});
    Shot shot = in_the_dark(builder.build(), from_above(0.5, 0.001));
    shot.settings.bounces = 3;
    shot.settings.roulette = false;
    Renderer renderer(test_device());
    renderer.set_scene(Scene(shot.world), shot.settings);
    renderer.render(64);
    // The pane brings the light a third of its thickness nearer, which is overlooked: 3.4% here.
    const double exact = std::pow((1.0 - reflected) * 2.0 / (2.0 - (0.1 / 3.0)), 2.0) *
                         sunlit(material_of(grey).base_color, {.irradiance = sun_irradiance}).r;
    EXPECT_NEAR(renderer.image().at(4, 4) / exact, 1.0 - 0.034, 0.002);
}

} // namespace
} // namespace luxel::testing
