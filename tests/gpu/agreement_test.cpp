#include "gpu/agreement_checks.hpp"
#include "gpu/voxel_cases.hpp"
#include "luxel/renderer.hpp"
#include "support/files.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <filesystem>
#include <vector>

namespace luxel::testing {
namespace {

TEST(Agreement, SparseNoise) {
    expect_agreement(voxel_cases::sparse_noise());
}

TEST(Agreement, DenseNoiseAtNegativeCoordinates) {
    expect_agreement(voxel_cases::dense_noise_at_negative_coordinates());
}

TEST(Agreement, Checkerboard) {
    expect_agreement(voxel_cases::checkerboard());
}

TEST(Agreement, DiagonalWallsOnAFloor) {
    expect_agreement(voxel_cases::diagonal_walls_on_a_floor());
}

TEST(Agreement, Diamond) {
    expect_agreement(voxel_cases::diamond());
}

TEST(Agreement, SolidBricks) {
    expect_agreement(voxel_cases::solid_bricks());
}

TEST(Agreement, EyeInsideAVoxelOrOnItsSurface) {
    expect_agreement(voxel_cases::eye_inside_a_voxel_or_on_its_surface());
}

TEST(Agreement, GroundThroughTheWorld) {
    expect_agreement(voxel_cases::ground_through_the_world());
}

TEST(Agreement, TenKilometresFromTheOrigin) {
    expect_agreement(voxel_cases::ten_kilometres_from_the_origin());
}

TEST(Agreement, EyeTenKilometresFromTheWorld) {
    expect_agreement(voxel_cases::eye_ten_kilometres_from_the_world());
}

TEST(Agreement, TwoClustersTenKilometresApart) {
    expect_agreement(voxel_cases::two_clusters_ten_kilometres_apart());
}

/// A CPU driver takes too long to build the quads of a large world, or to do so eight times.
std::vector<TracerSettings> tracers_for(const scene::Snapshot& world) {
    constexpr std::size_t small_world_chunks = 12;
    if (test_device().info().kind != DeviceKind::cpu) {
        return every_tracer_setting();
    }
    return first_grid(world).chunks().size() <= small_world_chunks
               ? every_tracer()
               : std::vector{TracerSettings{Tracer::compute}};
}

TEST(Agreement, EveryVoxFileOfTheCorpus) {
    const auto corpus = corpus_folder();
    if (!corpus) {
        GTEST_SKIP() << "LUXEL_CORPUS is not set";
    }
    std::size_t files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*corpus / "vox")) {
        if (entry.path().extension() != ".vox") {
            continue;
        }
        SCOPED_TRACE(entry.path());
        fmt::print("{}: ", entry.path().filename().string());
        const Scene scene = Scene::load({&entry.path(), 1});
        const RenderSettings view{.width = 192,
                                  .height = 128,
                                  .camera = scene.default_camera(1.5),
                                  .environment = scene.environment()};
        expect_agreement(scene.snapshot(), {view}, tracers_for(*scene.snapshot()));
        ++files;
    }
    EXPECT_GT(files, 0U);
}

} // namespace
} // namespace luxel::testing
