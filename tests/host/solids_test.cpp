#include "scene/shells.hpp"
#include "scene/solids.hpp"
#include "support/scene_builder.hpp"

#include <gtest/gtest.h>

namespace luxel::testing {
namespace {

TEST(Solids, APointIsInTheInnermostClosedOne) {
    SceneBuilder builder;
    const scene::MaterialId water = builder.add(glass(1.33F));
    const scene::MaterialId marble = builder.add(glass(1.5F));
    scene::Material sheet = glass(1.5F);
    sheet.thin = true;
    const SharedSnapshot world =
        builder.mesh({cube(2, water)}, {pose({0, 0, 0}, {-4.0, 4.0, 4.0}, 10.0)})
            .mesh({ball(6, marble)}, {pose({1, 0, 0}), pose({10, 0, 0})})
            .mesh({cube(1, builder.add(sheet)), cube(1, red)}, {pose({20, 0, 0})})
            .mesh(
                {level_square(1.0F, 5.0F, marble), quad({0, -1, 0}, {1, 0, 0}, {0, 1, 0}, marble)},
                {pose({30, 0, 0})})
            .build();
    const scene::Solids first(*world, world->materials, {});
    for (const scene::Solids& solids : {first, scene::Solids(*world, world->materials, first)}) {
        EXPECT_EQ(solids.material_around(*world, {-2, 0, 0}), water);
        EXPECT_EQ(solids.material_around(*world, {1, 0, 0}), marble);
        EXPECT_EQ(solids.material_around(*world, {10, 0.9, 0}), marble);
        // In the ball's box, in thin and opaque cubes, and under a canopy of glass.
        EXPECT_EQ(solids.material_around(*world, {10.9, 0.9, 0.9}), scene::air);
        EXPECT_EQ(solids.material_around(*world, {20, 0, 0}), scene::air);
        EXPECT_EQ(solids.material_around(*world, {33, 0, 1}), scene::air);
    }
}

TEST(Solids, ALiquidsSurfaceHoldsWhatSeesItFromBelow) {
    SceneBuilder builder;
    const scene::MaterialId water = builder.add(glass(1.33F));
    const SharedSnapshot world =
        builder.mesh({level_square(0.0F, 50.0F, water), level_square(-5.0F, 20.0F, grey)})
            .mesh({level_square(-0.5F, 0.5F, red)}, {pose({10, 0, 0})})
            .grid(WorldBuilder().box({{300, -11, -50}, {400, -10, 50}}, grey))
            .build();
    const scene::Solids solids(*world, world->materials, {});
    EXPECT_EQ(solids.material_around(*world, {0, -2, 0}), water);
    // Under a raft.
    EXPECT_EQ(solids.material_around(*world, {10, -2, 0}), water);
    // Above it, beside it, and below floors of triangles and of voxels.
    EXPECT_EQ(solids.material_around(*world, {0, 1, 0}), scene::air);
    EXPECT_EQ(solids.material_around(*world, {51, -2, 0}), scene::air);
    EXPECT_EQ(solids.material_around(*world, {0, -7, 0}), scene::air);
    EXPECT_EQ(solids.material_around(*world, {35, -2, 0}), scene::air);
}

TEST(Solids, GlassIsOfSheetsIfItsPiecesAreFlatAndEncloseNothing) {
    SceneBuilder builder;
    const scene::MaterialId windows = builder.add(glass(1.5F));
    const scene::MaterialId water = builder.add(glass(1.33F));
    const scene::MaterialId corner = builder.add(glass(1.5F));
    const scene::MaterialId mixed = builder.add(glass(1.5F));
    // A slab's two faces, as instances of one square.
    builder.mesh({level_square(0.5F, 1.0F, builder.add(glass(1.5F)))},
                 {pose({90, 40, 0}, {5, 0.1, 5}, 30.0), pose({90, 40, 0}, {5, -0.1, 5}, 30.0)});
    const SharedSnapshot world =
        builder
            .mesh({quad({0, 0, 3}, {1, 0, 0}, {0, 1, 0}, windows),
                   quad({0, 0, -3}, {0, 1, 0}, {1, 0, 0}, windows), level_square(-5, 9, water)})
            .mesh({quad({0, 0, 1}, {1, 0, 0}, {0, 1, 0}, corner),
                   quad({0, 1, 0}, {0, 0, 1}, {1, 0, 0}, corner), level_square(5, 1, mixed)})
            .mesh({cube(1, mixed), level_square(7, 1, grey)})
            .build();
    EXPECT_EQ(scene::glass_of_sheets(*world), std::vector{windows});
    EXPECT_TRUE(scene::is_closed(ball(5, mixed)));
    EXPECT_FALSE(scene::is_closed(level_square(0, 1, mixed)));
}

} // namespace
} // namespace luxel::testing
