#include "luxel/error.hpp"
#include "scene/grid_builder.hpp"

#include <gmock/gmock.h>

namespace luxel::scene {
namespace {

TEST(VoxelGrid, KeepsCellsOnBothSidesOfTheOrigin) {
    GridBuilder builder;
    builder.set({-1, -33, 7}, 3);
    builder.set({40, 0, -8}, 65535);
    const VoxelGrid grid = builder.build();
    EXPECT_EQ(grid.at({-1, -33, 7}), 3);
    EXPECT_EQ(grid.at({40, 0, -8}), 65535);
    EXPECT_EQ(grid.at({0, -33, 7}), air);
    EXPECT_EQ(grid.bounds(), (CellBox{{-1, -33, -8}, {41, 1, 8}}));
}

TEST(VoxelGrid, CollapsesUniformBricksAndDropsErasedChunks) {
    GridBuilder builder;
    builder.fill({{0, 0, 0}, {9, 8, 8}}, 2);
    builder.set({100, 0, 0}, 1);
    builder.set({100, 0, 0}, air);
    const VoxelGrid grid = builder.build();
    EXPECT_EQ(grid.chunks().size(), 1U);
    EXPECT_EQ(grid.brick_at({0, 0, 0}).cells, nullptr);
    EXPECT_EQ(grid.at({7, 7, 7}), 2);
    EXPECT_NE(grid.brick_at({8, 0, 0}).cells, nullptr);
}

TEST(VoxelGrid, RefusesAWorldPastTheLimit) {
    GridBuilder builder;
    builder.set({0, 0, 0}, 1);
    builder.set({0, max_grid_side, 0}, 1);
    EXPECT_THROW((void)builder.build(), InputError);
}

} // namespace
} // namespace luxel::scene
