#include "support/gltf_writer.hpp"
#include "support/vector_matcher.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::ElementsAre;

/// Accessor 1 holds its times.
std::string animation(int node, std::string_view path, int output,
                      std::string_view interpolation = "LINEAR") {
    return fmt::format("'channels':[{{'sampler':0,'target':{{'node':{},'path':'{}'}}}}],"
                       "'samplers':[{{'input':1,'output':{},'interpolation':'{}'}}]",
                       node, path, output, interpolation);
}

/// A triangle, and keys at 1 and 3 seconds.
GltfWriter keyed() {
    return GltfWriter().triangle().floats("SCALAR", {1, 3});
}

glm::vec3 corner_at(const GltfWriter& file, std::optional<double> time, std::size_t corner = 0) {
    return corners_of(load_glb(file, {.time = time})).at(corner);
}

GltfWriter moving(std::string_view interpolation, const std::vector<float>& translations) {
    return keyed()
        .floats("VEC3", translations)
        .mesh()
        .node("'mesh':0,'translation':[0,0,9]")
        .add("animations", animation(0, "translation", 2, interpolation));
}

TEST(GltfAnimation, LinearKeysBlendAndTheEndsHold) {
    const GltfWriter file = moving("LINEAR", {2, 0, 0, 6, 0, 0});
    EXPECT_THAT(corner_at(file, std::nullopt), is_near(0, 0, 9));
    EXPECT_THAT(corner_at(file, 0.0), is_near(2, 0, 0));
    EXPECT_THAT(corner_at(file, 1.5), is_near(3, 0, 0));
    EXPECT_THAT(corner_at(file, 50.0), is_near(6, 0, 0));
}

TEST(GltfAnimation, StepsChangeAtTheirKey) {
    const GltfWriter file = moving("STEP", {2, 0, 0, 6, 0, 0});
    EXPECT_THAT(corner_at(file, 2.99), is_near(2, 0, 0));
    EXPECT_THAT(corner_at(file, 3.0), is_near(6, 0, 0));
}

TEST(GltfAnimation, ACubicSplineReproducesACubic) {
    // x is the cube of the time, with slopes of 3 and 27. The outer tangents must not count.
    const GltfWriter file =
        moving("CUBICSPLINE", {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0});
    EXPECT_THAT(corner_at(file, 1.5), is_near(3.375, 0, 0));
    EXPECT_THAT(corner_at(file, 4.0), is_near(27, 0, 0));
}

TEST(GltfAnimation, RotationsTurnEvenlyTheShortWayRound) {
    const GltfWriter file = keyed()
                                .floats("VEC4", {0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F})
                                .mesh()
                                .node()
                                .add("animations", animation(0, "rotation", 2));
    EXPECT_THAT(corner_at(file, 1.5, 1), is_near(0.8660254, 0.5, 0));
}

TEST(GltfAnimation, AnimationsPlayTogetherUnlessTheyAreAlternatives) {
    const GltfWriter file = moving("LINEAR", {2, 0, 0, 2, 0, 0})
                                .floats("VEC3", {5, 5, 5, 5, 5, 5})
                                .add("animations", animation(0, "translation", 3))
                                .add("animations", animation(0, "scale", 3));
    EXPECT_THAT(corner_at(file, 2.0, 1), is_near(7, 0, 0));
}

TEST(GltfAnimation, MorphWeightsComeFromTheMeshTheNodeOrTheAnimation) {
    const GltfWriter file =
        keyed()
            .floats("VEC3", {1, 0, 0, 0, 0, 0, 0, 0, 0})
            .floats("VEC3", {0, 1, 0, 0, 0, 0, 0, 0, 0})
            .floats("SCALAR", {0, 2, 4, 4})
            .add("meshes", "'weights':[0.5,0.25],'primitives':[{'attributes':{'POSITION':0},"
                           "'targets':[{'POSITION':2},{'POSITION':3}]}]")
            .node()
            .node("'mesh':0,'weights':[0,1]")
            .add("animations", animation(0, "weights", 4));
    EXPECT_THAT(corner_at(file, std::nullopt, 0), is_near(0.5, 0.25, 0));
    EXPECT_THAT(corner_at(file, std::nullopt, 3), is_near(0, 1, 0));
    EXPECT_THAT(corner_at(file, 2.0, 0), is_near(2, 3, 0));
}

TEST(GltfAnimation, JointsAlonePlaceASkinnedMesh) {
    // The second joint is bound at x = 1, rests at x = 2, and stretches along x.
    const GltfWriter file =
        keyed()
            .shorts("VEC4", {0, 9, 9, 9, 1, 0, 0, 0, 0, 1, 0, 0})
            .floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0})
            .floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1, //
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1})
            .floats("VEC3", {1, 1, 1, 3, 1, 1})
            .floats("VEC3", {1, 1, 0, 1, 1, 0, 1, 1, 0})
            .mesh("'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3,'NORMAL':6}")
            .node("'mesh':0,'skin':0,'translation':[0,0,64]")
            .node("'children':[2]")
            .node("'translation':[2,0,0]")
            .add("skins", "'joints':[1,2],'inverseBindMatrices':4")
            .add("animations", animation(2, "scale", 5));
    EXPECT_THAT(corners_of(load_glb(file)),
                ElementsAre(is_near(0, 0, 0), is_near(2, 0, 0), is_near(0.5, 1, 0)));

    const scene::Snapshot stretched = load_glb(file, {.time = 3.0});
    EXPECT_THAT(corners_of(stretched)[2], is_near(-0.5, 1, 0));
    EXPECT_THAT(stretched.meshes[0].mesh->primitives[0].normals[1],
                is_near(1 / std::sqrt(10.0), 3 / std::sqrt(10.0), 0));
}

TEST(GltfAnimation, AScaleOfZeroHidesOnlyWhatHasNoJoints) {
    const GltfWriter file =
        GltfWriter()
            .triangle()
            .shorts("VEC4", std::vector<std::uint16_t>(12, 0))
            .floats("VEC4", std::vector(12, 0.25F))
            .add("meshes", "'primitives':[{'attributes':{'POSITION':0}},"
                           "{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]")
            .node("'mesh':0,'skin':0,'scale':[0,0,0]")
            .node("'translation':[0,0,2]")
            .add("skins", "'joints':[1]");
    EXPECT_THAT(corners_of(load_glb(file)),
                ElementsAre(is_near(0, 0, 2), is_near(1, 0, 2), is_near(0, 1, 2)));
}

} // namespace
} // namespace luxel::testing
