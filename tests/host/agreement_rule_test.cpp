#include "oracle/oracle.hpp"
#include "oracle/voxel_walk.hpp"
#include "support/agreement.hpp"
#include "support/scene_builder.hpp"
#include "support/tube.hpp"

#include <gtest/gtest.h>

// Plants right and wrong answers for one ray, to show that the rule tells them apart.
namespace luxel::testing {
namespace {

enum Face : std::uint8_t { minus_x, plus_x, minus_y, plus_y, minus_z, plus_z };

const double root_two = std::sqrt(2.0);

/// One pixel of a world of 1 m voxels.
class OneRay {
public:
    OneRay(std::initializer_list<glm::ivec3> cells, const glm::dvec3& origin,
           const glm::dvec3& direction, std::optional<Ground> ground = {}) {
        WorldBuilder builder;
        for (const glm::ivec3& cell : cells) {
            builder.box({cell, cell + 1}, red);
        }
        shot_ = {builder.build(1.0),
                 {.width = 1,
                  .height = 1,
                  .camera = perspective(origin, origin + direction, 30.0),
                  .environment = {.ground = ground}}};
    }

    [[nodiscard]] bool accepts(const PixelSurface& surface) const {
        return Referee(shot_).judge({&surface, 1}).faults == 0;
    }

private:
    Shot shot_;
};

PixelSurface hit(const glm::ivec3& cell, Face face, double depth) {
    return {.kind = PixelSurface::Kind::voxel,
            .face = face,
            .cell = cell,
            .material = red,
            .depth = static_cast<float>(depth),
            .normal = oracle::face_normal(face),
            .albedo = material_of(red).base_color};
}

PixelSurface ground_hit(double depth) {
    return {.kind = PixelSurface::Kind::ground,
            .depth = static_cast<float>(depth),
            .normal = {0.0F, 1.0F, 0.0F},
            .albedo = Ground{}.albedo};
}

const PixelSurface miss;

TEST(AgreementRule, AwayFromEdgesOnlyTheOraclesAnswerPasses) {
    const OneRay ray({{4, 0, 0}, {4, 1, 0}, {7, 0, 0}}, {0.0, 0.5, 0.5}, {1, 0, 0});
    const PixelSurface right = hit({4, 0, 0}, minus_x, 4.0);
    EXPECT_TRUE(ray.accepts(right));
    EXPECT_TRUE(ray.accepts(hit({4, 0, 0}, minus_x, 4.0 + (base_tolerance / 2))));
    EXPECT_FALSE(ray.accepts(hit({4, 0, 0}, minus_x, 4.0 + (base_tolerance * 2))));
    EXPECT_FALSE(ray.accepts(hit({4, 0, 0}, minus_x, std::nan(""))));
    EXPECT_FALSE(ray.accepts(hit({4, 0, 0}, plus_x, 5.0)));
    EXPECT_FALSE(ray.accepts(hit({4, 1, 0}, minus_x, 4.0)));
    EXPECT_FALSE(ray.accepts(hit({7, 0, 0}, minus_x, 7.0)));
    EXPECT_FALSE(ray.accepts(hit({2, 0, 0}, minus_x, 2.0)));
    EXPECT_FALSE(ray.accepts(miss));

    PixelSurface wrong = right;
    wrong.material = blue;
    EXPECT_FALSE(ray.accepts(wrong));
    wrong = right;
    wrong.normal = -right.normal;
    EXPECT_FALSE(ray.accepts(wrong));
}

TEST(AgreementRule, OnASeamEitherFacePassesAndSlippingThroughIsACrack) {
    const OneRay ray({{4, 0, 0}, {4, 1, 0}, {7, 0, 0}}, {0.0, 1.0, 0.5}, {1, 0, 0});
    EXPECT_TRUE(ray.accepts(hit({4, 0, 0}, minus_x, 4.0)));
    EXPECT_TRUE(ray.accepts(hit({4, 1, 0}, minus_x, 4.0)));
    EXPECT_FALSE(ray.accepts(hit({4, 0, 0}, plus_y, 4.0))) << "a face between two voxels";
    EXPECT_FALSE(ray.accepts(hit({7, 0, 0}, minus_x, 7.0)));
    EXPECT_FALSE(ray.accepts(miss));
}

TEST(AgreementRule, SlippingBetweenDiagonalNeighboursIsACrack) {
    const OneRay ray({{3, 2, 0}, {2, 3, 0}, {5, 5, 0}}, {0.0, 0.0, 0.5}, {1, 1, 0});
    EXPECT_TRUE(ray.accepts(hit({3, 2, 0}, minus_x, 3 * root_two)));
    EXPECT_TRUE(ray.accepts(hit({2, 3, 0}, minus_y, 3 * root_two)));
    EXPECT_FALSE(ray.accepts(hit({3, 2, 0}, plus_y, 3 * root_two))) << "the wall's far side";
    EXPECT_FALSE(ray.accepts(hit({5, 5, 0}, minus_x, 5 * root_two)));
    EXPECT_FALSE(ray.accepts(miss));
}

TEST(AgreementRule, TheFloorBehindADiagonalWallIsACrack) {
    const OneRay ray({{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {1, -1, 1}, {1, -1, 0}, {0, -1, 1}},
                     {0, 1, 0}, {1, -1, 1});
    EXPECT_TRUE(ray.accepts(hit({0, -1, 0}, plus_y, std::sqrt(3.0))));
    EXPECT_FALSE(ray.accepts(hit({1, -1, 1}, plus_y, std::sqrt(3.0))));
}

TEST(AgreementRule, ASilhouetteMayBeHitOrPassedOnlyWithinTolerance) {
    for (const double distance : {4.0, 1e5}) {
        const double tolerance = base_tolerance + (distance * angular_tolerance);
        const auto at_height = [&](double height) {
            return OneRay({{0, 0, 0}}, {-distance, height, 0.5}, {1, 0, 0});
        };
        const PixelSurface front = hit({0, 0, 0}, minus_x, distance);
        EXPECT_TRUE(at_height(1.0 + (0.9 * tolerance)).accepts(front));
        EXPECT_FALSE(at_height(1.0 + (1.1 * tolerance)).accepts(front));
        EXPECT_TRUE(at_height(1.0 - (0.9 * tolerance)).accepts(miss));
        EXPECT_FALSE(at_height(1.0 - (1.1 * tolerance)).accepts(miss));
    }
}

TEST(AgreementRule, PassingASilhouetteDoesNotExcuseMissingWhatIsFarBehindIt) {
    const OneRay ray({{4, 0, 0}, {900, 0, 0}, {900, 1, 0}}, {0.0, 0.9999, 0.5}, {1, 0, 0});
    EXPECT_TRUE(ray.accepts(hit({900, 0, 0}, minus_x, 900.0)));
    EXPECT_FALSE(ray.accepts(miss));
}

TEST(AgreementRule, OnlyAnEyeInOrOnAVoxelIsBuried) {
    const PixelSurface buried{.kind = PixelSurface::Kind::buried, .material = red};
    EXPECT_TRUE(OneRay({{0, 0, 0}}, {0.5, 1.0, 0.5}, {0, -1, 0}).accepts(buried));
    EXPECT_FALSE(OneRay({{0, 0, 0}}, {0.5, 1.01, 0.5}, {0, -1, 0}).accepts(buried));
    EXPECT_FALSE(OneRay({{0, 0, 0}}, {0.5, 0.99, 0.5}, {0, 1, 0}).accepts(miss));
}

TEST(AgreementRule, TheGroundHidesAndIsHidden) {
    const auto down_to = [](double height) {
        return OneRay({{0, 0, 0}}, {0.5, 5.0, 0.5}, {0, -1, 0}, Ground{.height = height});
    };
    EXPECT_FALSE(down_to(0.0).accepts(ground_hit(5.0)));
    EXPECT_TRUE(down_to(1.0).accepts(ground_hit(4.0)));
    EXPECT_TRUE(down_to(1.0).accepts(hit({0, 0, 0}, plus_y, 4.0)));
    EXPECT_FALSE(down_to(2.0).accepts(hit({0, 0, 0}, plus_y, 4.0)));
    EXPECT_FALSE(OneRay({}, {0, 5, 0}, {1, -1, 0}, Ground{}).accepts(miss));
}

TEST(AgreementRule, CountsEdgePixelsApartFromExactOnes) {
    // Every ray runs along the edge that four cells share, and the nudged ones choose differently.
    const Shot shot{WorldBuilder().noise({glm::ivec3(-8), glm::ivec3(8)}, 0.2).build(1.0),
                    {.width = 15, .height = 15, .camera = orthographic({0, 0, 20}, {0, 0, 0}, 15)}};
    EXPECT_EQ(Referee(shot).judge(oracle::surfaces(*shot.world, shot.settings)).exact, 225U);

    RenderSettings nudged = shot.settings;
    nudged.camera = orthographic({-1e-3, -1e-3, 20}, {-1e-3, -1e-3, 0}, 15);
    const Agreement near = Referee(shot).judge(oracle::surfaces(*shot.world, nudged));
    EXPECT_GT(near.edges, 200U);
    EXPECT_EQ(near.faults, 0U) << near.examples;
}

/// One pixel that looks down from 4 m on squares of 2 m, one mesh for each.
class OverSquares {
public:
    OverSquares(std::initializer_list<float> heights, double x, double z,
                const scene::Material& material = material_of(red)) {
        SceneBuilder builder;
        material_ = builder.add(material);
        for (const float height : heights) {
            builder.mesh({level_square(height, 1.0F, material_)});
        }
        shot_ = {builder.build(),
                 {.width = 1, .height = 1, .camera = perspective({x, 4, z}, {x, 0, z}, 30.0)}};
    }

    [[nodiscard]] PixelSurface hit(std::uint32_t square, std::uint32_t triangle,
                                   float depth) const {
        return {.kind = PixelSurface::Kind::triangle,
                .triangle = triangle,
                .instance = square,
                .material = material_,
                .depth = depth,
                .normal = {0.0F, 1.0F, 0.0F},
                .albedo = shot_.world->materials.at(material_).base_color};
    }
    [[nodiscard]] bool accepts(const PixelSurface& surface) const {
        return Referee(shot_).judge({&surface, 1}).faults == 0;
    }

private:
    Shot shot_;
    scene::MaterialId material_ = scene::air;
};

TEST(AgreementRule, InsideATriangleOnlyTheOraclesAnswerPasses) {
    const OverSquares ray({1.0F, 0.0F}, 0.5, 0.5);
    EXPECT_TRUE(ray.accepts(ray.hit(0, 0, 3.0F)));
    EXPECT_FALSE(ray.accepts(ray.hit(0, 0, 3.0001F)));
    EXPECT_FALSE(ray.accepts(ray.hit(0, 1, 3.0F)));
    EXPECT_FALSE(ray.accepts(ray.hit(0, 2, 3.0F)));
    EXPECT_FALSE(ray.accepts(ray.hit(1, 0, 4.0F)));
    EXPECT_FALSE(ray.accepts(miss));

    PixelSurface wrong = ray.hit(0, 0, 3.0F);
    wrong.normal.x = 0.005F;
    EXPECT_FALSE(ray.accepts(wrong));
    wrong = ray.hit(0, 0, 3.0F);
    wrong.albedo.g += 0.005F;
    EXPECT_FALSE(ray.accepts(wrong));
}

TEST(AgreementRule, OnASharedEdgeEitherTrianglePassesAndSlippingThroughIsACrack) {
    const OverSquares ray({1.0F, 0.0F}, 0.25, -0.25);
    EXPECT_TRUE(ray.accepts(ray.hit(0, 0, 3.0F)));
    EXPECT_TRUE(ray.accepts(ray.hit(0, 1, 3.0F)));
    EXPECT_FALSE(ray.accepts(ray.hit(1, 0, 4.0F)));
    EXPECT_FALSE(ray.accepts(miss));
}

TEST(AgreementRule, AMeshsRimMayBePassedOnlyWithinTolerance) {
    EXPECT_TRUE(OverSquares({0.0F}, 1.0 - 1e-6, 0.0).accepts(miss));
    EXPECT_FALSE(OverSquares({0.0F}, 1.0 - 1e-4, 0.0).accepts(miss));
}

TEST(AgreementRule, EitherOfTwoCoplanarTrianglesPasses) {
    const OverSquares ray({0.0F, 0.0F, -0.001F}, 0.5, 0.5);
    EXPECT_TRUE(ray.accepts(ray.hit(0, 0, 4.0F)));
    EXPECT_TRUE(ray.accepts(ray.hit(1, 0, 4.0F)));
    EXPECT_FALSE(ray.accepts(ray.hit(2, 0, 4.001F)));
}

TEST(AgreementRule, OnlyAtTheCutoffMayAMaskGoEitherWay) {
    for (const float alpha : {0.48F, 0.499F, 0.501F, 0.52F}) {
        const OverSquares ray({0.0F}, 0.5, 0.5,
                              {.alpha_mode = scene::AlphaMode::mask, .alpha = alpha});
        EXPECT_EQ(ray.accepts(ray.hit(0, 0, 4.0F)), alpha > 0.49F);
        EXPECT_EQ(ray.accepts(miss), alpha < 0.51F);
    }
}

} // namespace
} // namespace luxel::testing
