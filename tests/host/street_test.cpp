#include "scene/street/street.hpp"

#include "oracle/voxel_walk.hpp"
#include "scene/census.hpp"
#include "support/worlds.hpp"

#include <gmock/gmock.h>

namespace luxel::scene {
namespace {

/// One cell is one metre, so that cameras are in cells.
const Snapshot& street() {
    static const Snapshot snapshot = build_street(1.0);
    return snapshot;
}

TEST(Street, HasTheSameCellsAtAnyVoxelSize) {
    const Snapshot small = build_street(0.25);
    ASSERT_EQ(testing::first_grid(small).chunks().size(),
              testing::first_grid(street()).chunks().size());
    for (const auto& [key, chunk] : testing::first_grid(small).chunks()) {
        EXPECT_TRUE(std::ranges::equal(
            chunk->bricks, testing::first_grid(street()).find_chunk(key)->bricks,
            [](const Brick& one, const Brick& other) {
                return one.cells && other.cells
                           ? *one.cells == *other.cells
                           : one.cells == other.cells && one.uniform == other.uniform;
            }));
    }
    EXPECT_EQ(small.opening_camera.value().eye * 4.0, street().opening_camera.value().eye);
}

TEST(Street, UsesEveryMaterialIncludingLampsAndGlass) {
    const SceneInfo info = take_census(street());
    EXPECT_EQ(info.materials, street().materials.size() - 1);
    EXPECT_GT(info.emissive_voxels, 0);
    EXPECT_THAT(street().materials,
                ::testing::Contains(::testing::Field(&Material::transmission, 1.0F)));
}

TEST(Street, EveryCameraStandsInTheOpen) {
    std::vector<std::string> names;
    for (const Camera& camera : street().cameras) {
        names.push_back(camera.name);
        EXPECT_EQ(oracle::material_at(testing::first_grid(street()), camera.eye), air)
            << camera.name;
    }
    EXPECT_THAT(names, ::testing::ElementsAre("street", "room", "arcade", "fountain", "overview"));
}

TEST(Street, TheSunReachesPartOfTheRoomsFloor) {
    const glm::dvec3 sun = glm::normalize(street().environment.sun.value().direction);
    int lit = 0;
    int all = 0;
    for (int x = 63; x < 102; ++x) {
        for (int z = -127; z < -73; ++z) {
            const oracle::Ray ray{.origin = {x + 0.5, 1.01, z + 0.5}, .direction = sun};
            const auto boundary = oracle::next_boundary(testing::first_grid(street()), ray);
            lit += !boundary || street().materials[boundary->into].transmission > 0.0F ? 1 : 0;
            ++all;
        }
    }
    EXPECT_GT(lit, all / 20);
    EXPECT_LT(lit, all / 2);
}

} // namespace
} // namespace luxel::scene
