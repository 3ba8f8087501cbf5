#include "gpu/mesh_cases.hpp"
#include "gpu/voxel_cases.hpp"
#include "luxel/edit.hpp"
#include "support/agreement.hpp"
#include "support/files.hpp"
#include "support/scene_builder.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

// The realtime G-buffer, filled either way, under the tracers' agreement rule.
namespace luxel::testing {
namespace {

RenderSettings filled_by(Primary primary, RenderSettings view) {
    view.mode = Mode::realtime;
    view.primary = primary;
    view.anti_aliasing = false;
    // Or the G-buffer would look through glass, and the surfaces be traced anew.
    view.bounces = 0;
    return view;
}

Case filled_by(Primary primary, Case each) {
    for (RenderSettings& view : each.views) {
        view = filled_by(primary, view);
    }
    return each;
}

/// Where time is short, each granularity takes every eighth view.
void expect_agreement_at_every_granularity(const Case& each) {
    const std::vector<TracerSettings> tracers = every_granularity(Tracer::compute);
    if (can_afford_everything()) {
        expect_agreement(each.world, each.views, tracers);
        return;
    }
    for (std::size_t turn = 0; turn < tracers.size(); ++turn) {
        Views views;
        for (std::size_t view = turn % each.views.size(); view < each.views.size();
             view += tracers.size()) {
            views.push_back(each.views[view]);
        }
        expect_agreement(each.world, views, {tracers[turn]});
    }
}

struct NamedCases {
    const char* name;
    Cases (*make)();
    /// It needs light passes of its own, which a CPU driver takes seconds to compile.
    bool is_slow = false;
};

class GBuffer : public ::testing::TestWithParam<NamedCases> {
protected:
    void SetUp() override {
        if (GetParam().is_slow && !can_afford_everything()) {
            GTEST_SKIP() << "LUXEL_SLOW_TESTS is not set";
        }
    }
};

TEST_P(GBuffer, ByRays) {
    for (const Case& each : GetParam().make()) {
        expect_agreement({filled_by(Primary::ray, each)}, affordable_tracers());
    }
}

TEST_P(GBuffer, ByRasterising) {
    if (!test_device().info().can_rasterise) {
        GTEST_SKIP() << "the device cannot rasterise";
    }
    for (const Case& each : GetParam().make()) {
        const Case rasterised = filled_by(Primary::raster, each);
        expect_agreement({rasterised}, affordable_tracers());
        if (!each.world->grids.empty()) {
            expect_agreement_at_every_granularity(rasterised);
        }
    }
}

constexpr bool slow = true;

constexpr auto every_case = std::to_array<NamedCases>({
    {"sparse_noise", voxel_cases::sparse_noise},
    {"dense_noise_at_negative_coordinates", voxel_cases::dense_noise_at_negative_coordinates},
    {"checkerboard", voxel_cases::checkerboard},
    {"diagonal_walls_on_a_floor", voxel_cases::diagonal_walls_on_a_floor},
    {"diamond", voxel_cases::diamond},
    {"solid_bricks", voxel_cases::solid_bricks},
    {"eye_inside_a_voxel_or_on_its_surface", voxel_cases::eye_inside_a_voxel_or_on_its_surface},
    {"ground_through_the_world", voxel_cases::ground_through_the_world, slow},
    {"ten_kilometres_from_the_origin", voxel_cases::ten_kilometres_from_the_origin},
    {"eye_ten_kilometres_from_the_world", voxel_cases::eye_ten_kilometres_from_the_world, slow},
    {"two_clusters_ten_kilometres_apart", voxel_cases::two_clusters_ten_kilometres_apart, slow},
    {"meshes_that_are_placed_once", mesh_cases::meshes_that_are_placed_once, slow},
    {"repeated_instances_among_single_ones", mesh_cases::repeated_instances_among_single_ones,
     slow},
    {"turned_scaled_and_repeated_grids", mesh_cases::turned_scaled_and_repeated_grids},
    {"one_turned_grid", mesh_cases::one_turned_grid},
    {"eye_inside_clear_voxels", mesh_cases::eye_inside_clear_voxels, slow},
    {"clear_voxels_that_fill_their_tree_to_the_rim",
     mesh_cases::clear_voxels_that_fill_their_tree_to_the_rim, slow},
    {"textures_vertex_colours_and_alpha", mesh_cases::textures_vertex_colours_and_alpha},
    {"normal_maps", mesh_cases::normal_maps, slow},
    {"more_than_4096_textures", mesh_cases::more_than_4096_textures, slow},
    {"shared_edges_and_corners", mesh_cases::shared_edges_and_corners},
    {"eye_a_hair_from_triangles", mesh_cases::eye_a_hair_from_triangles},
});

INSTANTIATE_TEST_SUITE_P(, GBuffer, ::testing::ValuesIn(every_case),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(RasterisedGBuffer, AgreesOnACityAndOnSponza) {
    const auto corpus = corpus_folder();
    if (!corpus || !can_afford_everything() || !test_device().info().can_rasterise) {
        GTEST_SKIP() << "it needs LUXEL_CORPUS, and a GPU that rasterises or LUXEL_SLOW_TESTS";
    }
    const auto expect_agreement_on = [&](const char* name, const Camera& camera) {
        const std::array files{*corpus / name};
        const RenderSettings view{.width = 192, .height = 128, .camera = camera};
        expect_agreement(Scene::load(files).snapshot(), {filled_by(Primary::raster, view)},
                         {{Tracer::compute}});
    };
    expect_agreement_on("vox/assembled/city.vox", perspective({28.4, 9.5, 25.4}, {5, 1.6, 5}, 53));
    expect_agreement_on("gltf/Sponza/draco-webp/sponza_cd.glb",
                        perspective({8.5, 1.8, -0.3}, {-6, 3, -0.3}, 53));
}

/// For the grids among meshes, whose first four instances share
/// a grid, and whose last three are a floor and two balls.
std::vector<Edit> edits_and_moves() {
    const glm::dmat4 mirrored = pose({0.4, 0.9, 0.2}, {-0.09, 0.12, 0.1}, 25.0);
    return {Edit().fill(0, {{-3, -3, -3}, {4, 9, 2}}, red).erase(1, {{-8, -8, -8}, {0, 8, 8}}),
            Edit().fill(2, {{-90, 0, 0}, {5, 2, 2}}, blue).paint(0, {{0, 0, 0}, {9, 9, 9}}, green),
            Edit().place(3, mirrored).place(6, pose({0.5, 1.5, 1.0}, {0.5, -0.4, 0.6}, 10.0)),
            Edit().place(5, pose({0.0, -0.7, 0.0}, glm::dvec3(1.0), 8.0)),
            Edit().erase(0, {glm::ivec3(-20), glm::ivec3(20)}),
            Edit().set(0, {1, 2, 3}, grey)};
}

TEST(RasterisedGBuffer, FollowsEditsAndMovedInstances) {
    if (!test_device().info().can_rasterise) {
        GTEST_SKIP() << "the device cannot rasterise";
    }
    const Case start = mesh_cases::turned_scaled_and_repeated_grids().at(2);
    const RenderSettings view = filled_by(Primary::raster, start.views.front());
    for (const TracerSettings& tracer : every_granularity(Tracer::compute)) {
        SCOPED_TRACE(name_of(tracer));
        Scene scene(start.world);
        Renderer renderer(test_device(), tracer);
        renderer.set_scene(scene, view);
        for (const Edit& edit : edits_and_moves()) {
            scene = scene.edited(edit);
            renderer.update({.scene = scene});
            renderer.render(1);
            const Agreement agreement =
                Referee({scene.snapshot(), view}).judge(renderer.surfaces());
            EXPECT_EQ(agreement.faults, 0U) << "version " << scene.version() << "\n"
                                            << agreement.examples;
        }
    }
}

} // namespace
} // namespace luxel::testing
