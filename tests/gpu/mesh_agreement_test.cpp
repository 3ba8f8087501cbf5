#include "gpu/agreement_checks.hpp"
#include "gpu/mesh_cases.hpp"
#include "support/files.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace luxel::testing {
namespace {

TEST(MeshAgreement, MeshesThatArePlacedOnce) {
    expect_agreement(mesh_cases::meshes_that_are_placed_once(), every_tracer());
}

TEST(MeshAgreement, RepeatedInstancesAmongSingleOnes) {
    expect_agreement(mesh_cases::repeated_instances_among_single_ones(), every_tracer());
}

TEST(MeshAgreement, TurnedScaledAndRepeatedGrids) {
    expect_agreement(mesh_cases::turned_scaled_and_repeated_grids(), every_tracer());
}

TEST(MeshAgreement, OneTurnedGrid) {
    expect_agreement(mesh_cases::one_turned_grid(), every_tracer());
}

TEST(MeshAgreement, EyeInsideClearVoxels) {
    expect_agreement(mesh_cases::eye_inside_clear_voxels(), every_tracer());
}

TEST(MeshAgreement, ClearVoxelsThatFillTheirTreeToTheRim) {
    expect_agreement(mesh_cases::clear_voxels_that_fill_their_tree_to_the_rim(), every_tracer());
}

TEST(MeshAgreement, TexturesVertexColoursAndAlpha) {
    expect_agreement(mesh_cases::textures_vertex_colours_and_alpha(), every_tracer());
}

TEST(MeshAgreement, NormalMaps) {
    expect_agreement(mesh_cases::normal_maps(), every_tracer());
}

TEST(MeshAgreement, MoreThan4096Textures) {
    expect_agreement(mesh_cases::more_than_4096_textures(), every_tracer());
}

TEST(MeshAgreement, EyeAHairFromTriangles) {
    expect_agreement(mesh_cases::eye_a_hair_from_triangles(), every_tracer());
}

TEST(Watertight, NoRayEscapesThroughASharedEdgeOrCorner) {
    expect_agreement(mesh_cases::shared_edges_and_corners(), every_tracer());
}

/// A CPU driver takes minutes over a large scene.
std::vector<TracerSettings> tracers_for(const Scene& scene) {
    constexpr std::uint64_t large_scene_triangles = 300'000;
    const bool too_slow = test_device().info().kind == DeviceKind::cpu &&
                          scene.info().triangles > large_scene_triangles && !slow_tests_wanted();
    return too_slow ? std::vector{TracerSettings{Tracer::compute}} : every_tracer();
}

RenderSettings opening_view(const Scene& scene) {
    return {.width = 96,
            .height = 64,
            .camera = scene.default_camera(1.5),
            .environment = scene.environment()};
}

class MeshCorpus : public ::testing::Test {
protected:
    void SetUp() override {
        if (!corpus_folder()) {
            GTEST_SKIP() << "LUXEL_CORPUS is not set";
        }
    }

    static std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
        std::vector<std::filesystem::path> files;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(corpus_folder().value() / folder)) {
            const std::filesystem::path extension = entry.path().extension();
            if (extension == ".gltf" || extension == ".glb" || extension == ".obj") {
                files.push_back(entry.path());
            }
        }
        EXPECT_FALSE(files.empty()) << "no scene in " << folder;
        std::ranges::sort(files);
        return files;
    }
};

TEST_F(MeshCorpus, EveryTracerAgreesWithTheOracle) {
    for (const char* folder : {"gltf", "obj"}) {
        for (const std::filesystem::path& file : files_in(folder)) {
            SCOPED_TRACE(file);
            fmt::print("{}: ", file.filename().string());
            const Scene scene = Scene::load({&file, 1});
            expect_agreement(scene.snapshot(), {opening_view(scene)}, tracers_for(scene));
        }
    }
}

TEST_F(MeshCorpus, TimeMachineRunsTenFrames) {
    const Scene scene =
        Scene::load(std::span<const std::filesystem::path>(files_in("gltf/TimeMachine")).first(1));
    for (const TracerSettings& tracer : tracers_for(scene)) {
        SCOPED_TRACE(name_of(tracer));
        Renderer renderer(test_device(), tracer);
        renderer.set_scene(scene, opening_view(scene));
        std::vector<float> before;
        for (std::uint32_t frame = 1; frame <= 10; ++frame) {
            renderer.render(1);
            const std::vector<float> values = renderer.image().values;
            EXPECT_EQ(renderer.stats().samples, frame);
            EXPECT_TRUE(std::ranges::all_of(
                values, [](float value) { return std::isfinite(value) && value >= 0.0F; }));
            EXPECT_TRUE(values != before) << "frame " << frame << " added nothing";
            before = values;
        }
    }
}

} // namespace
} // namespace luxel::testing
