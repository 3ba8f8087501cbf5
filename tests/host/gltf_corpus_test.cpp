#include "io/gltf/gltf.hpp"
#include "scene/tangents.hpp"
#include "support/files.hpp"
#include "support/gltf_writer.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <algorithm>

namespace luxel::testing {
namespace {

class GltfCorpus : public ::testing::Test {
protected:
    void SetUp() override {
        if (!corpus_folder()) {
            GTEST_SKIP() << "LUXEL_CORPUS is not set";
        }
    }

    static std::filesystem::path folder() { return corpus_folder().value() / "gltf"; }

    static scene::Snapshot load(const std::filesystem::path& name,
                                const LoadOptions& options = {}) {
        return io::count_gltf(folder() / name, options).build();
    }
};

/// The farthest that a corner of `a` is from the nearest one of `b`.
float largest_gap(const scene::Snapshot& a, const scene::Snapshot& b) {
    const std::vector<glm::vec3> others = corners_of(b);
    float largest = 0.0F;
    for (const glm::vec3& corner : corners_of(a)) {
        const auto gap = [&](const glm::vec3& other) { return glm::distance(corner, other); };
        largest = std::max(largest, gap(std::ranges::min(others, {}, gap)));
    }
    return largest;
}

// The expected figures are those of the corpus's own list of sources.
TEST_F(GltfCorpus, EveryFilePlacesItsTriangles) {
    const std::map<std::string, std::size_t> expected{
        {"AlphaBlendModeTest", 61},
        {"AnimatedMorphCube", 12},
        {"Apartment", 177'934},
        {"AttenuationTest", 292},
        {"Box", 12},
        {"Box With Spaces", 12},
        {"BoxInterleaved", 12},
        {"Cameras", 2},
        {"CornellBox", 36},
        {"EmissiveStrengthTest", 90},
        {"FlightHelmet", 94'722},
        {"Fox", 576},
        {"LightsPunctualLamp", 6'000},
        {"MeshPrimitiveModes", 16},
        {"MetalRoughSpheresNoTextures", 1'040'409},
        {"NegativeScaleTest", 7'724},
        {"NormalTangentMirrorTest", 5'240},
        {"OrientationTest", 524},
        {"SimpleInstancing", 1'500},
        {"SimpleSkin", 8},
        {"SimpleSparseAccessor", 12},
        {"Sponza", 262'267},
        {"TextureCoordinateTest", 10},
        {"TextureEncodingTest", 3'844},
        {"TextureSettingsTest", 72},
        {"TextureTransformTest", 24},
        {"TimeMachine", 1'145'888},
        {"TransmissionTest", 128'775},
        {"TriangleWithoutIndices", 1},
        {"Unicode❤♻Test", 2},
        {"UnlitTest", 88},
        {"VertexColorTest", 36},
    };
    int loaded = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder())) {
        if (entry.path().extension() == ".gltf" || entry.path().extension() == ".glb") {
            const std::string model = *entry.path().lexically_relative(folder()).begin();
            EXPECT_EQ(corners_of(load(entry.path())).size() / 3, expected.at(model))
                << entry.path();
            ++loaded;
        }
    }
    EXPECT_GE(loaded, 38);
}

TEST_F(GltfCorpus, CompressedFilesMatchPlainOnes) {
    EXPECT_LT(largest_gap(load("Box/glTF-Draco/Box.gltf"), load("Box/glTF-Binary/Box.glb")), 1e-3);

    const std::filesystem::path plain = "AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb";
    const std::filesystem::path quantised =
        "AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf";
    EXPECT_LT(largest_gap(load(quantised, {.time = 2.0}), load(plain, {.time = 2.0})), 0.01);
    EXPECT_GT(largest_gap(load(plain, {.time = 2.0}), load(plain)), 0.1);
}

// The file's own tangents are Blender's, from MikkTSpace.
TEST_F(GltfCorpus, GeneratedTangentsMatchSuppliedOnes) {
    const scene::Snapshot world =
        load("NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb");
    const scene::Primitive& supplied = world.meshes.at(0).mesh->primitives.at(0);
    scene::Primitive generated = supplied;
    generated.tangents.clear();
    scene::add_missing_tangents(generated, world.materials.at(supplied.material));

    float largest = 0.0F;
    int mirrored = 0;
    for (std::size_t triangle = 0; triangle < supplied.triangles.size(); ++triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec4 theirs = supplied.tangents[supplied.triangles[triangle][corner]];
            const glm::vec4 ours = generated.tangents[generated.triangles[triangle][corner]];
            largest = std::max(largest, glm::distance(ours, theirs));
            mirrored += theirs.w < 0.0F ? 1 : 0;
        }
    }
    EXPECT_LT(largest, 1e-3);
    EXPECT_GT(mirrored, 0);
}

} // namespace
} // namespace luxel::testing
