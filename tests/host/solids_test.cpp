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
            .mesh({level_square(1.0F, 5.0F, water), quad({0, -1, 0}, {1, 0, 0}, {0, 1, 0}, water)},
                  {pose({30, 0, 0})})
            .build();
    const scene::Solids first(*world, world->materials, {});
    for (const scene::Solids& solids : {first, scene::Solids(*world, world->materials, first)}) {
        EXPECT_EQ(solids.material_around(*world, {-2, 0, 0}), water);
        EXPECT_EQ(solids.material_around(*world, {1, 0, 0}), marble);
        EXPECT_EQ(solids.material_around(*world, {10, 0.9, 0}), marble);
        // In the ball's box, in thin and opaque cubes, and under an open surface.
        EXPECT_EQ(solids.material_around(*world, {10.9, 0.9, 0.9}), scene::air);
        EXPECT_EQ(solids.material_around(*world, {20, 0, 0}), scene::air);
        EXPECT_EQ(solids.material_around(*world, {33, 0, 1}), scene::air);
    }
}

TEST(Solids, AMurkySurfaceHoldsWhatSeesItFromBelow) {
    SceneBuilder builder;
    scene::Material murky = glass(1.33F);
    murky.absorption = glm::vec3(0.5F);
    const scene::MaterialId water = builder.add(murky);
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

} // namespace
} // namespace luxel::testing
