#include "oracle/oracle.hpp"
#include "oracle/voxel_walk.hpp"
#include "support/known_answers.hpp"
#include "support/statistics.hpp"

#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include <random>

namespace luxel::testing {
namespace {

using Kind = PixelSurface::Kind;

class OracleKnownAnswer : public ::testing::TestWithParam<KnownAnswer> {};

TEST_P(OracleKnownAnswer, Converges) {
    const KnownAnswer& answer = GetParam();
    const Ensemble images = over_seeds(0, [&](std::uint32_t seed) {
        RenderSettings settings = answer.shot.settings;
        settings.seed = seed;
        return oracle::render(*answer.shot.world, settings, answer.samples).image;
    });
    EXPECT_TRUE(converges_to(images, answer.exact, answer.tile_side));
}

INSTANTIATE_TEST_SUITE_P(, OracleKnownAnswer, ::testing::ValuesIn(known_answers()),
                         ::testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(Meshes, OracleKnownAnswer, ::testing::ValuesIn(mesh_answers()),
                         ::testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Glass, OracleKnownAnswer, ::testing::ValuesIn(glass_answers()),
                         ::testing::PrintToStringParamName());

/// The distance to the nearest voxel, by trying every one.
double nearest_by_brute_force(const scene::VoxelGrid& grid, const oracle::Ray& ray) {
    double nearest = oracle::infinity;
    const scene::CellBox& box = grid.bounds();
    for (int z = box.min.z; z < box.max.z; ++z) {
        for (int y = box.min.y; y < box.max.y; ++y) {
            for (int x = box.min.x; x < box.max.x; ++x) {
                const glm::ivec3 cell{x, y, z};
                const oracle::Span span = oracle::clip(ray, cell, cell + 1);
                if (!span.empty() && grid.at(cell) != scene::air) {
                    nearest = std::min(nearest, span.begin);
                }
            }
        }
    }
    return nearest;
}

TEST(OracleWalk, FindsTheNearestVoxelAcrossEmptyChunksAndUniformBricks) {
    const SharedSnapshot world = WorldBuilder()
                                     .noise({{-40, -6, -6}, {-30, 6, 6}}, 0.1)
                                     .box({{32, -8, -8}, {40, 0, 0}}, red)
                                     .build();
    std::mt19937 random(1);
    std::uniform_real_distribution<double> spread(-1.0, 1.0);
    const auto point_in = [&](const glm::dvec3& extent) {
        return extent * glm::dvec3{spread(random), spread(random), spread(random)};
    };
    int hits = 0;
    for (int trial = 0; trial < 500; ++trial) {
        const glm::dvec3 origin = point_in({60, 12, 12});
        const glm::dvec3 target = glm::dvec3(trial % 2 == 0 ? 36 : -36, 0, 0) + point_in({4, 8, 8});
        const oracle::Ray ray{origin, glm::normalize(target - origin)};
        if (oracle::material_at(first_grid(*world), origin) == scene::air) {
            const auto boundary = oracle::next_boundary(first_grid(*world), ray);
            EXPECT_EQ(boundary ? boundary->distance : oracle::infinity,
                      nearest_by_brute_force(first_grid(*world), ray));
            hits += boundary ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 100);
}

TEST(OracleWalk, GivesBothMaterialsOfABoundary) {
    const SharedSnapshot world = WorldBuilder()
                                     .box({{0, 0, 0}, {20, 1, 1}}, red)
                                     .box({{20, 0, 0}, {21, 1, 1}}, blue)
                                     .build();
    const auto inner =
        oracle::next_boundary(first_grid(*world), {{0.5, 0.5, 0.5}, {1, 0, 0}}).value();
    EXPECT_EQ(std::tuple(inner.distance, inner.from, inner.into), std::tuple(19.5, red, blue));
    const auto outer =
        oracle::next_boundary(first_grid(*world), {{0.5, 0.5, 0.5}, {-1, 0, 0}}).value();
    EXPECT_EQ(std::tuple(outer.distance, outer.from, outer.into), std::tuple(0.5, red, scene::air));
}

TEST(OracleWalk, NoRayLeavesADiamondThroughAnEdgeOrCorner) {
    const SharedSnapshot world = WorldBuilder().diamond().build();
    for (std::size_t index = 0; index < 4096; ++index) {
        const glm::dvec3 corner = scene::cube_position(index, 4) - 7;
        const glm::dvec3 origin{0.5};
        EXPECT_TRUE(
            oracle::next_boundary(first_grid(*world), {origin, glm::normalize(corner - origin)}));
    }
}

TEST(OracleSurfaces, PixelZeroIsAtTheTopLeftAndDepthRunsAlongTheAxis) {
    const SharedSnapshot world = WorldBuilder().box({{-3, 2, -5}, {-2, 3, -4}}, green).build(0.5);
    // At 4 voxels from the eye, the top left pixel's centre is 2.5 voxels up and to the left.
    const double fov = 2.0 * glm::degrees(std::atan(1.25));
    for (const Camera& camera :
         {perspective({0, 0, 0}, {0, 0, -1}, fov), orthographic({0, 0, 0}, {0, 0, -1}, 5.0)}) {
        const auto pixels = oracle::surfaces(*world, {.width = 2, .height = 2, .camera = camera});
        EXPECT_EQ(pixels[0].kind, Kind::voxel);
        EXPECT_EQ(pixels[0].cell, glm::ivec3(-3, 2, -5));
        EXPECT_EQ(pixels[0].face, 5);
        EXPECT_EQ(pixels[0].material, green);
        EXPECT_EQ(pixels[0].normal, glm::vec3(0, 0, 1));
        EXPECT_EQ(pixels[0].albedo, material_of(green).base_color);
        EXPECT_FLOAT_EQ(pixels[0].depth, 2.0F);
        EXPECT_EQ(std::ranges::count(pixels, Kind::miss, &PixelSurface::kind), 3);
    }
}

TEST(OracleRender, TheSplitHoldsAllLightButWhatIsSeenDirectly) {
    Shot shot = courtyard_shot();
    shot.settings.camera = placed(perspective({4, 5, 4}, {3, 1, 3}, 40.0), {0, 0, 0}, 0.1);
    shot.settings.materials = MaterialMode::diffuse;
    const oracle::Picture picture = oracle::render(*shot.world, shot.settings, 4);
    double sum = 0.0;
    for (const Image* part : {&picture.sun, &picture.sky, &picture.indirect}) {
        EXPECT_GT(mean_value(*part), 0.01);
        sum += mean_value(*part);
    }
    EXPECT_NEAR(sum, mean_value(picture.image), 1e-6);
}

} // namespace
} // namespace luxel::testing
