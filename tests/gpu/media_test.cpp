// Clear things that touch, nest or hold the eye.

#include "gpu/proofs.hpp"
#include "support/formulas.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>
#include <glm/exponential.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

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

/// Two layers of 0.2 m with `gap` between them, in `place`.
SceneBuilder layers(const std::array<bool, 2>& of_voxels, const std::array<float, 2>& indices,
                    double gap, const glm::dmat4& place) {
    SceneBuilder builder;
    std::map<float, scene::MaterialId> materials;
    for (const float ior : {1.33F, 1.5F}) {
        materials[ior] = builder.add(glass(ior));
    }
    // Out of sight, so that all cases share one pipeline.
    WorldBuilder speck = block(1, materials.at(1.5F));
    builder.grid(speck, {pose({9, 0, 0}, glm::dvec3(0.1))})
        .mesh({cube(1, materials.at(1.5F))}, {pose({9, 3, 0}), pose({9, 6, 0})});
    for (std::size_t layer = 0; layer < 2; ++layer) {
        const scene::MaterialId material = materials.at(indices.at(layer));
        const glm::dvec3 centre(0.0, layer == 0 ? 0.1 + gap : -0.1, 0.0);
        WorldBuilder cells;
        if (of_voxels.at(layer)) {
            builder.grid(cells.box({{-9, -1, -9}, {9, 1, 9}}, material),
                         {place * pose(centre, glm::dvec3(0.1))});
        } else {
            builder.mesh({cube(1, material)}, {place * pose(centre, {0.9, 0.1, 0.9})});
        }
    }
    return builder;
}

// Too few bounces are allowed for a layer of air, or for any reflection but the first.
TEST(Contact, ClearSolidsThatTouchRefractOnce) {
    const glm::dmat4 place = pose({0.37, 0.21, -0.53}, glm::dvec3(1.0), 25.0);
    const Camera camera = orthographic(place * glm::dvec4(0.1, 2.0, 0.2, 1.0),
                                       place * glm::dvec4(0.1, 0.0, 0.2, 1.0), 0.5);
    const auto passing = [](double first, double second) {
        return 4.0 * first * second / std::pow(first + second, 2.0);
    };
    for_each_affordable_tracer([&](Renderer& renderer) {
        const auto expect = [&](const SceneBuilder& builder, std::uint32_t bounces, double share) {
            Shot shot = under_the_sky(builder, camera);
            shot.settings.bounces = bounces;
            EXPECT_TRUE(gives(renderer, {"", shot, flat(share * glm::dvec3(sky_radiance)), 16, 4}));
        };
        const double face = 1.0 - reflected;
        const double between = passing(1.5, 1.33);
        for (const double gap : {-2e-6, 0.0, 2e-6}) {
            for (const int kinds : {0, 1, 2, 3}) {
                SCOPED_TRACE(fmt::format("gap {}, kinds {}", gap, kinds));
                expect(layers({kinds % 2 == 1, kinds >= 2}, {1.5F, 1.33F}, gap, place), 3,
                       reflected + (face * (1.0 - between) * face) +
                           (face * between * passing(1.33, 1.0)));
            }
            expect(layers({true, true}, {1.5F, 1.5F}, gap, place), 2, reflected + (face * face));
        }
    });
}

// The oracle knows of one medium at a time.
TEST(Contact, SolidsOfOneMaterialThatOverlapAreOne) {
    constexpr float shade = 0.7F;
    constexpr float rate = 2.0F;
    scene::Material dark = glass(1.5F, glm::vec3(shade));
    dark.absorption = glm::vec3(rate);
    SceneBuilder slab;
    const scene::MaterialId solid = slab.add(dark);
    slab.mesh({cube(1, solid)}, {pose({0.3, 1.1, 0.0}, {2.0, 0.1, 2.0})});
    for_each_affordable_tracer([&](Renderer& renderer) {
        const auto expect = [&](const SceneBuilder& builder, std::uint32_t faces, double depth) {
            Shot shot = under_the_sky(builder, from_above(3.0));
            shot.settings.bounces = faces;
            const double share =
                reflected + (std::pow((1.0 - reflected) * shade, 2.0) * std::exp(-rate * depth));
            EXPECT_TRUE(gives(renderer, {"", shot, flat(share * glm::dvec3(sky_radiance)), 16, 4}));
        };
        expect(SceneBuilder(slab).mesh({cube(1, solid)}, {pose({0.3, 1.25, 0.0}, {2.1, 0.1, 2.1})}),
               4, 0.35);
        expect(SceneBuilder(slab).mesh({level_square(1.1F, 1.9F, solid)}), 3, 0.2);
    });
}

} // namespace
} // namespace luxel::testing
