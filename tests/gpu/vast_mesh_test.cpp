// Geometry that one submission would take too long over.

#include "gpu/agreement_checks.hpp"
#include "luxel/error.hpp"
#include "support/scene_builder.hpp"
#include "surface/mesh_layout.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

RenderSettings rasterised(RenderSettings settings) {
    settings.mode = Mode::realtime;
    settings.primary = Primary::raster;
    settings.anti_aliasing = false;
    return settings;
}

TEST(VastMesh, IsBuiltInPiecesThatKeepTheirTrianglesNumbers) {
    if (!can_afford_everything()) {
        GTEST_SKIP() << "LUXEL_SLOW_TESTS is not set";
    }
    const scene::Primitive vast = cube(620, red);
    ASSERT_GT(vast.triangles.size(), surface::most_triangles_at_once * 13 / 12);
    Views views;
    for (const double side : {-1.0, 1.0}) {
        views.push_back(square_view(32, perspective(side * glm::dvec3(3, 4, 5), {0, 0, 0}, 40)));
        if (test_device().info().can_rasterise) {
            views.push_back(rasterised(views.back()));
        }
    }
    expect_agreement(SceneBuilder().mesh({vast, level_square(0.1F, 1.5F, green)}).build(), views,
                     every_tracer());
}

TEST(VastMesh, IsRefusedByTheRasteriser) {
    if (!test_device().info().can_rasterise) {
        GTEST_SKIP() << "the device cannot rasterise";
    }
    const Scene crowd(
        SceneBuilder().mesh({cube(30, red)}, std::vector(800, glm::dmat4(1.0))).build());
    Renderer renderer(test_device());
    const RenderSettings settings =
        rasterised(square_view(8, perspective({0, 0, 5}, {0, 0, 0}, 40)));
    EXPECT_THAT(
        [&] { renderer.set_scene(crowd, settings); },
        ::testing::ThrowsMessage<BudgetError>(::testing::HasSubstr("the scene has 8640000")));
}

} // namespace
} // namespace luxel::testing
