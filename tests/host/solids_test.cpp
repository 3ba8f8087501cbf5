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
        EXPECT_EQ(solids.material_around({-2, 0, 0}), water);
        EXPECT_EQ(solids.material_around({1, 0, 0}), marble);
        EXPECT_EQ(solids.material_around({10, 0.9, 0}), marble);
        // In the ball's box, in thin and opaque cubes, and under an open surface.
        EXPECT_EQ(solids.material_around({10.9, 0.9, 0.9}), scene::air);
        EXPECT_EQ(solids.material_around({20, 0, 0}), scene::air);
        EXPECT_EQ(solids.material_around({33, 0, 1}), scene::air);
    }
}

} // namespace
} // namespace luxel::testing
