#include "io/gltf/gltf.hpp"
#include "support/files.hpp"
#include "support/gltf_writer.hpp"
#include "support/vector_matcher.hpp"
#include "support/warnings.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <limits>

namespace luxel::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr std::string_view quarter_turn_about_z = "'rotation':[0,0,0.7071068,0.7071068]";

auto is_unit_triangle() {
    return ElementsAre(is_near(0, 0, 0), is_near(1, 0, 0), is_near(0, 1, 0));
}

scene::Primitive only_primitive(const GltfWriter& file) {
    return load_glb(file).meshes.at(0).mesh->primitives.at(0);
}

TEST(GltfGeometry, BuffersComeFromEveryKindOfPlace) {
    const GltfWriter file = GltfWriter().triangle().mesh().node();
    EXPECT_THAT(corners_of(load_glb(file)), is_unit_triangle());
    EXPECT_THAT(corners_of(load_glb("\xEF\xBB\xBF" +
                                    file.gltf("data:application/octet-stream;base64,"
                                              "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"))),
                is_unit_triangle());

    const ScratchFolder folder;
    folder.write("my data.bin", file.buffer());
    EXPECT_THAT(
        corners_of(io::count_gltf(folder.write("a.gltf", file.gltf("my%20data.bin")), {}).build()),
        is_unit_triangle());
}

TEST(GltfGeometry, TransformsComposeThroughTheHierarchy) {
    const GltfWriter file =
        GltfWriter()
            .triangle()
            .mesh()
            .node(fmt::format("'mesh':0,'translation':[0,0,5],'scale':[2,-3,1],{}",
                              quarter_turn_about_z))
            .node("'children':[0],'matrix':[2,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]");
    EXPECT_THAT(corners_of(load_glb(file)),
                ElementsAre(is_near(10, 0, 5), is_near(10, 2, 5), is_near(16, 0, 5)));
}

TEST(GltfGeometry, InstancesShareOneMeshAndHiddenOnesAreLeftOut) {
    const scene::Snapshot world =
        load_glb(GltfWriter()
                     .triangle()
                     .floats("VEC3", {1, 0, 0, 2, 0, 0, 3, 0, 0})
                     .floats("VEC3", {1, 1, 1, 0, 0, 0, 2, 2, 2})
                     .mesh()
                     .node("'mesh':0,'name':'plain'")
                     .node("'mesh':0,'scale':[0,0,0]")
                     .node("'children':[3],'extensions':{'KHR_node_visibility':{'visible':false}}")
                     .node()
                     .node("'mesh':0,'scale':[10,1,1],'extensions':{'EXT_mesh_gpu_instancing':"
                           "{'attributes':{'TRANSLATION':1,'SCALE':2}}}"));
    ASSERT_THAT(world.meshes, SizeIs(3));
    EXPECT_EQ(world.meshes[0].name, "plain");
    EXPECT_EQ(world.meshes[1].mesh, world.meshes[0].mesh);
    EXPECT_EQ(world.meshes[2].mesh, world.meshes[0].mesh);
    EXPECT_THAT(corners_of(world)[4], is_near(20, 0, 0));
    EXPECT_THAT(corners_of(world)[7], is_near(50, 0, 0));
}

TEST(GltfGeometry, AMeshThatIsScaledToAPlaneStillShows) {
    const scene::Snapshot world = load_glb(
        GltfWriter()
            .triangle()
            .floats("VEC3", {3, 3, 0})
            .mesh()
            .node("'mesh':0,'scale':[2,2,0]")
            .node("'children':[2],'scale':[1,0,1]")
            .node("'mesh':0,'rotation':[0.5,0,0,0.8660254]")
            .node("'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}")
            .node("'mesh':0,'scale':[2,0,0]"));
    ASSERT_THAT(world.meshes, SizeIs(3));
    EXPECT_THAT(corners_of(world)[2], is_near(0, 2, 0));
    EXPECT_THAT(corners_of(world)[5], is_near(0, 0, 0.8660254));
    EXPECT_THAT(corners_of(world)[8], is_near(0, 3, 0));
    for (const scene::MeshInstance& instance : world.meshes) {
        EXPECT_GT(glm::determinant(glm::dmat3(instance.world_from_object)), 0.0);
    }
}

TEST(GltfGeometry, StripsAndFansKeepTheirWinding) {
    const auto triangles = [](int mode) {
        return only_primitive(
                   GltfWriter()
                       .floats("VEC3", std::vector<float>(15))
                       .mesh(fmt::format("'attributes':{{'POSITION':0}},'mode':{}", mode))
                       .node())
            .triangles;
    };
    using T = glm::uvec3;
    EXPECT_THAT(triangles(5), ElementsAre(T(0, 1, 2), T(1, 3, 2), T(2, 3, 4)));
    EXPECT_THAT(triangles(6), ElementsAre(T(1, 2, 0), T(2, 3, 0), T(3, 4, 0)));
}

TEST(GltfGeometry, APrimitiveKeepsOnlyTheVerticesThatItUses) {
    const GltfWriter file = GltfWriter()
                                .floats("VEC3", {9, 9, 9, 0, 1, 0, 9, 9, 9, 1, 0, 0, 0, 0, 0})
                                .shorts("SCALAR", {4, 3, 1})
                                .mesh("'attributes':{'POSITION':0},'indices':1")
                                .node();
    EXPECT_THAT(only_primitive(file).positions, SizeIs(3));
    EXPECT_THAT(corners_of(load_glb(file)), is_unit_triangle());
}

TEST(GltfGeometry, InterleavedQuantisedAttributes) {
    // Each vertex is a position, a normal and a colour, of four bytes each.
    const scene::Primitive primitive = only_primitive(
        GltfWriter()
            .view(bytes_of<std::int8_t>({-5, 0, 0, 0, 0, 0,    127, 0, -1, 0,  51, 0, //
                                         7,  0, 0, 0, 0, -128, 0,   0, 0,  -1, 0,  0, //
                                         0,  9, 0, 0, 3, 4,    0,   0, 0,  0,  0,  0}),
                  "'byteStride':12")
            .add("accessors", "'bufferView':0,'type':'VEC3','componentType':5120,'count':3")
            .add("accessors", "'bufferView':0,'type':'VEC3','componentType':5120,'count':3,"
                              "'byteOffset':4,'normalized':true")
            .add("accessors", "'bufferView':0,'type':'VEC3','componentType':5121,'count':3,"
                              "'byteOffset':8,'normalized':true")
            .mesh("'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2}")
            .node());
    EXPECT_THAT(primitive.positions,
                ElementsAre(is_near(-5, 0, 0), is_near(7, 0, 0), is_near(0, 9, 0)));
    EXPECT_THAT(primitive.normals,
                ElementsAre(is_near(0, 0, 1), is_near(0, -1, 0), is_near(0.6, 0.8, 0)));
    EXPECT_THAT(primitive.colors[0], is_near(1, 0, 0.2, 1));
}

TEST(GltfGeometry, SparseValuesReplaceZerosOrAView) {
    for (const std::string_view base : {"", "'bufferView':2,"}) {
        const GltfWriter file =
            GltfWriter()
                .view(bytes_of<std::uint8_t>({1, 2}))
                .view(bytes_of<float>({1, 0, 0, 0, 1, 0}))
                .view(bytes_of<float>({0, 0, 0, 8, 8, 8, 9, 9, 9}))
                .add("accessors", std::string(base) +
                                      "'type':'VEC3','componentType':5126,'count':3,'sparse':{"
                                      "'count':2,'indices':{'bufferView':0,'componentType':5121},"
                                      "'values':{'bufferView':1}}")
                .mesh()
                .node();
        EXPECT_THAT(corners_of(load_glb(file)), is_unit_triangle());
    }
}

TEST(GltfGeometry, DegenerateTrianglesAndUnusableNormalsLoad) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const scene::Primitive primitive = only_primitive(
        GltfWriter()
            .floats("VEC3", {1, 1, 1, 1, 1, 1, 1, 1, 1})
            .floats("VEC3", {0, 0, 0, nan, 0, 0, 0, 0, 0})
            .floats("VEC2", {nan, 0, 0, 0, 0, 0})
            .floats("VEC4", std::vector<float>(12))
            .texture(png_of({{128, 128, 255, 255}}))
            .add("materials", "'normalTexture':{'index':0}")
            .mesh("'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TANGENT':3},"
                  "'material':0")
            .node());
    EXPECT_THAT(primitive.triangles, SizeIs(1));
    EXPECT_THAT(primitive.normals, Each(is_near(0, 0, 0)));
    EXPECT_THAT(primitive.uv_sets[0], Each(is_near(0, 0)));
    EXPECT_EQ(glm::length(glm::vec3(primitive.tangents.at(0))), 1.0F);
}

TEST(GltfScenes, TheFileOrTheUserChooses) {
    const GltfWriter file = GltfWriter()
                                .triangle()
                                .mesh()
                                .node("'mesh':0,'name':'a'")
                                .node("'mesh':0,'name':'b'")
                                .add("scenes", "'nodes':[0],'name':'First'")
                                .add("scenes", "'nodes':[1]")
                                .add("scenes", "")
                                .set("scene", "1");
    const auto names = [&](const std::string& scene) {
        std::vector<std::string> found;
        for (const scene::MeshInstance& instance : load_glb(file, {.gltf_scene = scene}).meshes) {
            found.push_back(instance.name);
        }
        return found;
    };
    EXPECT_THAT(names(""), ElementsAre("b"));
    EXPECT_THAT(names("0"), ElementsAre("a"));
    EXPECT_THAT(names("First"), ElementsAre("a"));
    EXPECT_THAT(names("2"), IsEmpty());
}

TEST(GltfScenes, CamerasKeepTheFilesOrder) {
    const scene::Snapshot world = load_glb(
        GltfWriter()
            .add("cameras", "'type':'perspective','perspective':{'yfov':0.5},'name':'wide'")
            .add("cameras", "'type':'orthographic','orthographic':{'xmag':1,'ymag':3}")
            .node("'camera':1,'name':'plan'")
            .node(fmt::format("'camera':0,'translation':[1,2,3],'scale':[5,5,5],{}",
                              quarter_turn_about_z)));
    ASSERT_THAT(world.cameras, SizeIs(2));
    const Camera wide = world.opening_camera.value();
    EXPECT_EQ(wide.name, "wide");
    EXPECT_THAT(wide.eye, is_near(1, 2, 3));
    EXPECT_THAT(wide.look_at, is_near(1, 2, 2));
    EXPECT_THAT(wide.up, is_near(-1, 0, 0));
    EXPECT_NEAR(wide.fov_degrees, 28.648, 1e-3);
    EXPECT_EQ(world.cameras[1].name, "plan");
    EXPECT_EQ(world.cameras[1].projection, Projection::orthographic);
    EXPECT_EQ(world.cameras[1].orthographic_height, 6.0);
}

TEST(GltfScenes, LightsFaceMinusZAndIgnoreScale) {
    using Kind = scene::PunctualLight::Kind;
    const scene::Snapshot world =
        load_glb(GltfWriter()
                     .set("extensions", "{'KHR_lights_punctual':{'lights':[{'type':'directional'},"
                                        "{'type':'spot','color':[1,0.5,0],'intensity':40,'range':7,"
                                        "'spot':{'innerConeAngle':0.25,'outerConeAngle':0.5}}]}}")
                     .node("'extensions':{'KHR_lights_punctual':{'light':0}}")
                     .node("'extensions':{'KHR_lights_punctual':{'light':1}},'translation':[0,4,0],"
                           "'rotation':[-0.7071068,0,0,0.7071068],'scale':[3,3,3]"));
    ASSERT_THAT(world.lights, SizeIs(2));
    EXPECT_EQ(world.lights[0].kind, Kind::directional);
    EXPECT_THAT(world.lights[0].direction, is_near(0, 0, -1));
    const scene::PunctualLight& spot = world.lights[1];
    EXPECT_EQ(spot.kind, Kind::spot);
    EXPECT_THAT(spot.position, is_near(0, 4, 0));
    EXPECT_THAT(spot.direction, is_near(0, -1, 0));
    EXPECT_THAT(spot.intensity, is_near(40, 20, 0));
    EXPECT_EQ(spot.inner_angle, 0.25);
    EXPECT_EQ(spot.outer_angle, 0.5);
    EXPECT_EQ(spot.range, 7.0);
}

TEST(GltfScenes, AScaleOfZeroDropsNoLightOrCameraInSilence) {
    Warnings warnings;
    const scene::Snapshot world =
        load_glb(GltfWriter()
                     .set("extensions",
                          "{'KHR_lights_punctual':{'lights':[{'type':'point'},{'type':'spot'}]}}")
                     .add("cameras", "'type':'perspective','perspective':{'yfov':1}")
                     .node("'extensions':{'KHR_lights_punctual':{'light':0}},'scale':[0,0,0]")
                     .node("'extensions':{'KHR_lights_punctual':{'light':1}},'scale':[0,0,1]")
                     .node("'extensions':{'KHR_lights_punctual':{'light':1}},'scale':[1,1,0]")
                     .node("'camera':0,'scale':[0,0,0]"));
    ASSERT_THAT(world.lights, SizeIs(2));
    EXPECT_EQ(glm::length(world.lights[0].direction), 1.0);
    EXPECT_THAT(warnings.texts, ElementsAre(HasSubstr("nodes[2]"), HasSubstr("nodes[3]")));
}

TEST(GltfGeometry, APrimitiveMayUseAFewScatteredVertices) {
    std::vector<float> positions(3000);
    positions[1500] = 5.0F;
    positions[2997] = 9.0F;
    const auto world = load_glb(GltfWriter()
                                    .floats("VEC3", positions)
                                    .shorts("SCALAR", {999, 0, 500})
                                    .mesh("'attributes':{'POSITION':0},'indices':1")
                                    .node());
    EXPECT_EQ(corners_of(world), (std::vector<glm::vec3>{{9, 0, 0}, {0, 0, 0}, {5, 0, 0}}));
}

TEST(GltfGeometry, ACameraThatSeesHalfATurnIsSkipped) {
    Warnings warnings;
    const scene::Snapshot world =
        load_glb(GltfWriter()
                     .add("cameras", "'type':'perspective','perspective':{'yfov':45}")
                     .add("cameras", "'type':'perspective','perspective':{'yfov':1}")
                     .node("'camera':0")
                     .node("'camera':1"));
    EXPECT_THAT(world.cameras, SizeIs(1));
    EXPECT_THAT(warnings.texts, ElementsAre(HasSubstr("cameras[0]")));
}

TEST(GltfGeometry, AUriMayHaveBlanksAroundItAndBreaksInIt) {
    const GltfWriter file = GltfWriter().triangle().mesh().node();
    const ScratchFolder folder;
    folder.write("a b.bin", file.buffer());
    for (const std::string uri :
         {R"( a b.\tb\r\nin\u0001 )",
          R"(\n DATA:;BASE64,AAAAAAAAAAAAAAAA\n\tAACAPwAAAAAAAAAA\n\tAAAAAAAAgD8AAAAA )"}) {
        EXPECT_THAT(corners_of(io::count_gltf(folder.write("a.gltf", file.gltf(uri)), {}).build()),
                    ElementsAre(is_near(0, 0, 0), is_near(1, 0, 0), is_near(0, 1, 0)))
            << uri;
    }
}

} // namespace
} // namespace luxel::testing
