#include "scene/tangents.hpp"
#include "support/vector_matcher.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::Each;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// Two triangles that face +Z, right and left of the Y axis. Each shows the map upright, and the
/// left one mirrors it.
scene::Primitive butterfly() {
    return {.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
            .triangles = {{0, 2, 1}, {0, 1, 3}},
            .normals = std::vector(4, glm::vec3(0, 0, 1)),
            .uv_sets = {{{}, {{0, 1}, {0, 0}, {1, 1}, {1, 1}}}}};
}

scene::Primitive with_tangents(scene::Primitive primitive,
                               const scene::TextureUse& map = {.uv_set = 1}) {
    scene::add_missing_tangents(primitive, {.textures = {{scene::TextureSlot::normal, map}}});
    return primitive;
}

std::vector<glm::vec4> tangents_of(const scene::Primitive& primitive, std::size_t triangle) {
    const glm::uvec3 corners = primitive.triangles.at(triangle);
    return {primitive.tangents.at(corners.x), primitive.tangents.at(corners.y),
            primitive.tangents.at(corners.z)};
}

TEST(Tangents, VerticesSplitWhereTheMapIsMirrored) {
    scene::Primitive flat = butterfly();
    flat.normals.clear();
    for (const scene::Primitive& primitive : {with_tangents(butterfly()), with_tangents(flat)}) {
        EXPECT_THAT(primitive.positions, SizeIs(6));
        EXPECT_THAT(primitive.uv_sets[1], SizeIs(6));
        EXPECT_THAT(tangents_of(primitive, 0), Each(is_near(1, 0, 0, 1)));
        EXPECT_THAT(tangents_of(primitive, 1), Each(is_near(-1, 0, 0, -1)));
        EXPECT_THAT(primitive.positions[primitive.triangles[1].z], is_near(-1, 0, 0));
    }
}

TEST(Tangents, TheyTurnWithTheMap) {
    const glm::mat3x2 quarter_turn(0, -1, 1, 0, 0, 0);
    EXPECT_THAT(
        tangents_of(with_tangents(butterfly(), {.uv_set = 1, .transform = quarter_turn}), 0),
        Each(is_near(0, -1, 0, 1)));
}

TEST(Tangents, NeighboursWeighByAngleHoweverTheyAreIndexed) {
    // At the origin, a right angle with tangent +X meets half a right angle with tangent +Y.
    const scene::Primitive primitive = with_tangents(
        {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {-5, 0, 0}, {-5, -5, 0}},
         .triangles = {{0, 1, 2}, {3, 4, 5}},
         .normals = std::vector(6, glm::vec3(0, 0, 1)),
         .uv_sets = {{{}, {{0, 0}, {1, 0}, {0, -1}, {0, 0}, {0, -5}, {-5, -5}}}}});
    EXPECT_THAT(tangents_of(primitive, 0)[0], is_near(2 / std::sqrt(5), 1 / std::sqrt(5), 0, 1));
}

TEST(Tangents, WithoutCoordinatesTheyStillLieInTheSurface) {
    const glm::vec3 tangent = with_tangents(butterfly(), {.uv_set = 0}).tangents.at(0);
    EXPECT_FLOAT_EQ(glm::length(tangent), 1.0F);
    EXPECT_EQ(tangent.z, 0.0F);
}

TEST(Tangents, NoneWithoutANormalMap) {
    scene::Primitive primitive = butterfly();
    scene::add_missing_tangents(primitive, {});
    EXPECT_THAT(primitive.tangents, IsEmpty());
}

} // namespace
} // namespace luxel::testing
