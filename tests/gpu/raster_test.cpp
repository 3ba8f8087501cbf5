#include "gpu/mesh_cases.hpp"
#include "gpu/voxel_cases.hpp"
#include "luxel/edit.hpp"
#include "support/agreement.hpp"
#include "support/scene_builder.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

// The realtime G-buffer, filled either way, under the tracers' agreement rule.
namespace luxel::testing {
namespace {

RenderSettings filled_by(Primary primary, RenderSettings view) {
    view.mode = Mode::realtime;
    view.primary = primary;
    view.anti_aliasing = false;
    return view;
}

void expect_g_buffers_agree(Primary primary, Cases cases,
                            const std::vector<TracerSettings>& tracers) {
    for (Case& each : cases) {
        for (RenderSettings& view : each.views) {
            view = filled_by(primary, view);
        }
    }
    expect_agreement(cases, tracers);
}

/// From a tenth of a millimetre off a floor of 1 km and a wall, both of which reach behind the eye.
Cases eye_a_hair_from_triangles() {
    SceneBuilder builder;
    builder.mesh({level_square(0.0F, 500.0F, green)})
        .mesh({quad({0, 0, 0}, {0, 0, -40}, {0, 3, 0}, red)})
        .mesh({ball(4, blue)}, {pose({3.0, 0.5, -2.0})});
    const glm::dvec3 eye{1e-4, 1e-4, 0.3};
    Views views;
    for (const glm::dvec3& forward : {glm::dvec3(1, 0, -1), {0, 0, 1}, {-1, -1, 0.2}, {0, 1, 0}}) {
        views.push_back(square_view(49, perspective(eye, eye + forward, 140)));
    }
    return {{builder.build(), views}};
}

struct NamedCases {
    const char* name;
    Cases (*make)();
};

class GBuffer : public ::testing::TestWithParam<NamedCases> {};

TEST_P(GBuffer, ByRays) {
    expect_g_buffers_agree(Primary::ray, GetParam().make(), affordable_tracers());
}

TEST_P(GBuffer, ByRasterising) {
    if (!test_device().info().can_rasterise) {
        GTEST_SKIP() << "the device cannot rasterise";
    }
    const Cases cases = GetParam().make();
    std::vector<TracerSettings> tracers = affordable_tracers();
    if (!cases.front().world->grids.empty()) {
        std::erase_if(tracers,
                      [](const TracerSettings& each) { return each.tracer == Tracer::compute; });
        for (const TracerSettings& settings : every_granularity(Tracer::compute)) {
            tracers.push_back(settings);
        }
    }
    expect_g_buffers_agree(Primary::raster, cases, tracers);
}

INSTANTIATE_TEST_SUITE_P(
    , GBuffer,
    ::testing::ValuesIn(std::vector<NamedCases>{
        {"sparse_noise", voxel_cases::sparse_noise},
        {"dense_noise_at_negative_coordinates", voxel_cases::dense_noise_at_negative_coordinates},
        {"checkerboard", voxel_cases::checkerboard},
        {"diagonal_walls_on_a_floor", voxel_cases::diagonal_walls_on_a_floor},
        {"diamond", voxel_cases::diamond},
        {"solid_bricks", voxel_cases::solid_bricks},
        {"eye_inside_a_voxel_or_on_its_surface", voxel_cases::eye_inside_a_voxel_or_on_its_surface},
        {"ground_through_the_world", voxel_cases::ground_through_the_world},
        {"ten_kilometres_from_the_origin", voxel_cases::ten_kilometres_from_the_origin},
        {"eye_ten_kilometres_from_the_world", voxel_cases::eye_ten_kilometres_from_the_world},
        {"two_clusters_ten_kilometres_apart", voxel_cases::two_clusters_ten_kilometres_apart},
        {"meshes_that_are_placed_once", mesh_cases::meshes_that_are_placed_once},
        {"repeated_instances_among_single_ones", mesh_cases::repeated_instances_among_single_ones},
        {"turned_scaled_and_repeated_grids", mesh_cases::turned_scaled_and_repeated_grids},
        {"one_turned_grid", mesh_cases::one_turned_grid},
        {"eye_inside_clear_voxels", mesh_cases::eye_inside_clear_voxels},
        {"clear_voxels_that_fill_their_tree_to_the_rim",
         mesh_cases::clear_voxels_that_fill_their_tree_to_the_rim},
        {"textures_vertex_colours_and_alpha", mesh_cases::textures_vertex_colours_and_alpha},
        {"normal_maps", mesh_cases::normal_maps},
        {"more_than_4096_textures", mesh_cases::more_than_4096_textures},
        {"shared_edges_and_corners", mesh_cases::shared_edges_and_corners},
        {"eye_a_hair_from_triangles", eye_a_hair_from_triangles}}),
    [](const auto& each) { return std::string(each.param.name); });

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
