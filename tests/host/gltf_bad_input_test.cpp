#include "luxel/error.hpp"
#include "support/gltf_writer.hpp"

#include <fmt/core.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <ctime>
#include <limits>

namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

/// Times the processor, as a busy machine would stretch the wall clock.
void expect_refusal(std::string_view bytes, const std::string& cause,
                    const LoadOptions& options = {.time = 0.0}) {
    const std::clock_t start = std::clock();
    EXPECT_THAT([&] { std::ignore = load_glb(bytes, options); },
                ThrowsMessage<InputError>(
                    AllOf(HasSubstr("model.glb: "), HasSubstr(cause), Not(HasSubstr("\n")))));
    EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC) << cause;
}

void expect_refusal(const GltfWriter& file, const std::string& cause) {
    expect_refusal(file.glb(), cause);
}

GltfWriter triangle() {
    return GltfWriter().triangle().mesh().node();
}

GltfWriter with_positions(std::string_view accessor) {
    return GltfWriter()
        .view(std::string(36, '\0'))
        .add("accessors", fmt::format("'type':'VEC3','componentType':5126,{}", accessor))
        .mesh()
        .node();
}

GltfWriter with_texture_zero() {
    return GltfWriter()
        .triangle()
        .add("materials", "'emissiveTexture':{'index':0}")
        .mesh("'attributes':{'POSITION':0},'material':0")
        .node();
}

TEST(GltfBadInput, TheObjectsOfAnArrayAreCountedBeforeParsing) {
    std::string objects = "{},";
    for (int doubling = 0; doubling < 22; ++doubling) {
        objects += objects;
    }
    const std::string start = R"({"asset": {"version": "2.0"}, "extras": ["\\", "\")";
    expect_refusal(start + R"(["], "nodes": [)" + objects + "{}]}",
                   R"("nodes": has more than the limit of 4194304 objects)");
    EXPECT_NO_THROW(std::ignore = load_glb(start + objects + R"({}"]})", {}));
}

TEST(GltfBadInput, Containers) {
    expect_refusal("", "not valid JSON");
    expect_refusal("{\n\"asset\": x}", "line 2");
    expect_refusal("[]", "the top level: must be an object");
    expect_refusal("{}", "asset.version: is missing");
    expect_refusal(std::string(200'000, '['), "nests deeper than the limit of 512");
    expect_refusal(triangle().set("asset", "{'version':'1.0'}"), "only glTF 2");
    expect_refusal(triangle().glb().replace(4, 1, "\x01"), "GLB version is 1");
    const std::string whole = triangle().glb();
    for (std::size_t size = 4; size < whole.size(); size += 7) {
        expect_refusal(whole.substr(0, size), "cut short");
    }
}

TEST(GltfBadInput, WrongTypes) {
    expect_refusal(triangle().node("'mesh':'0'"), "nodes[1].mesh: must be a number");
    expect_refusal(triangle().node("'mesh':-1"), "nodes[1].mesh: -1 is not a whole number");
    expect_refusal(triangle().node("'children':0"), "nodes[1].children: must be an array");
    expect_refusal(triangle().node("'scale':[1,1]"), "nodes[1].scale: has 2 items where 3");
    expect_refusal(triangle().node("'scale':[1,1,1e300]"),
                   "nodes[1].scale[2]: 1e+300 is too large");
}

TEST(GltfBadInput, ReferencesToNothing) {
    expect_refusal(triangle().node("'mesh':4"), "nodes[1].mesh: there is no meshes[4]");
    expect_refusal(GltfWriter().mesh().node(), "POSITION: there is no accessors[0]");
    expect_refusal(with_positions("'count':3,'bufferView':1"), "there is no bufferViews[1]");
    expect_refusal(with_texture_zero(), "emissiveTexture.index: there is no textures[0]");
    expect_refusal(triangle().set("scene", "0"), "scene: there is no scenes[0]");
    expect_refusal(triangle().glb(), "no scene has the name or index \"attic\"",
                   {.gltf_scene = "attic"});
}

TEST(GltfBadInput, CountsThatTheDataDoesNotBack) {
    expect_refusal(with_positions("'count':6,'bufferView':0"), "accessors[0]: needs 72 bytes");
    expect_refusal(with_positions("'count':3,'bufferView':0,'byteOffset':4"), "at offset 4");
    expect_refusal(with_positions("'count':300000000"), "accessors[0]: has 300000000 elements");
    expect_refusal(with_positions("'count':3000000000000,'bufferView':0"), "the limit is");
    expect_refusal(with_positions("'count':2,'bufferView':0"), "do not make whole triangles");
    expect_refusal(
        with_positions("'count':3,'bufferView':1").add("bufferViews", "'buffer':0,'byteLength':99"),
        "bufferViews[1]: needs 99 bytes");
    expect_refusal(GltfWriter()
                       .triangle()
                       .floats("VEC3", {0, 0, 1})
                       .mesh("'attributes':{'POSITION':0,'NORMAL':1}")
                       .node(),
                   "accessors[1]: has 1 elements where 3");
}

TEST(GltfBadInput, IndicesOutOfRange) {
    expect_refusal(GltfWriter()
                       .triangle()
                       .shorts("SCALAR", {0, 1, 3})
                       .mesh("'attributes':{'POSITION':0},'indices':1")
                       .node(),
                   "meshes[0].primitives[0].indices: index 3 is out of range");
    expect_refusal(with_positions("'count':3,'sparse':{'count':1,'values':{'bufferView':0},"
                                  "'indices':{'bufferView':1,'componentType':5121}}")
                       .view("\x03"),
                   "accessors[0].sparse.indices: 3 is");
    expect_refusal(GltfWriter()
                       .triangle()
                       .shorts("VEC4", std::vector<std::uint16_t>(12, 1))
                       .mesh("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':1}")
                       .node("'mesh':0,'skin':0")
                       .add("skins", "'joints':[0]"),
                   "accessors[1]: joint 1 is out of range");
}

TEST(GltfBadInput, PositionsThatAreNotFinite) {
    using Limits = std::numeric_limits<float>;
    for (const float bad : {Limits::quiet_NaN(), Limits::infinity()}) {
        expect_refusal(GltfWriter().floats("VEC3", {0, 0, 0, 1, bad, 0, 0, 1, 0}).mesh().node(),
                       "meshes[0].primitives[0].attributes.POSITION: vertex 1 is NaN or infinite");
    }
    expect_refusal(triangle().node("'scale':[1e30,1,1]").node("'scale':[1e30,1,1],'children':[1]"),
                   "nodes[1]: its transform is too large");
}

TEST(GltfBadInput, NodesThatAreNotTrees) {
    expect_refusal(triangle().node("'children':[0,1]"), "nodes[1]: is its own ancestor");
    expect_refusal(triangle().node("'children':[2]").node("'children':[1]"), "cycle");
    expect_refusal(triangle().node("'children':[0,0]"), "nodes[0] is already a child of nodes[1]");
}

TEST(GltfBadInput, ADeepHierarchyLoads) {
    GltfWriter file = triangle();
    for (int level = 0; level < 20'000; ++level) {
        file.node(fmt::format("'children':[{}],'translation':[1,0,0]", level));
    }
    EXPECT_EQ(corners_of(load_glb(file)).at(0).x, 20'000.0F);
}

TEST(GltfBadInput, ExplodingInstances) {
    GltfWriter file = triangle().add("accessors", "'type':'VEC3','componentType':5126,'count':4e6");
    for (int node = 0; node < 100; ++node) {
        file.node("'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                  "{'attributes':{'TRANSLATION':1}}}");
    }
    expect_refusal(file, "nodes[2]: brings the instances to 8000001");

    GltfWriter poses = with_positions("'count':15e6");
    for (int node = 0; node < 100; ++node) {
        poses.node(fmt::format("'mesh':0,'weights':[{}]", node));
    }
    expect_refusal(poses, "brings the stored triangles to 135000000");
}

std::string repeated(std::string_view item, int count) {
    return fmt::format("{}", fmt::join(std::vector(count, item), ","));
}

TEST(GltfBadInput, SmallFilesThatMultiply) {
    const std::string surfaces = repeated("{'attributes':{'POSITION':0}}", 100);
    expect_refusal(GltfWriter()
                       .triangle()
                       .add("accessors", "'type':'VEC3','componentType':5126,'count':4e6")
                       .add("meshes", fmt::format("'primitives':[{}]", surfaces))
                       .node("'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                             "{'attributes':{'TRANSLATION':1}}}"),
                   "brings the placed primitives to 400000000");
    expect_refusal(with_positions("'count':15e6")
                       .node(fmt::format("'mesh':0,'weights':[{}]", repeated("1", 300))),
                   "that morph targets move");
    expect_refusal(triangle()
                       .floats("SCALAR", {0})
                       .add("accessors", "'type':'SCALAR','componentType':5126,'count':16777216")
                       .add("accessors", "'type':'SCALAR','componentType':5126,'count':1")
                       .add("animations",
                            "'samplers':[{'input':1,'output':3},{'input':1,'output':2}],"
                            "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}},"
                            "{'sampler':1,'target':{'node':0,'path':'weights'}}]"),
                   "brings the animated values to 16777217");

    GltfWriter views = with_positions("'count':3,'bufferView':1");
    for (int view = 0; view < 100; ++view) {
        views.view("", "'extensions':{'EXT_meshopt_compression':{'count':1e7,'byteStride':12}}");
    }
    expect_refusal(views, "brings the decompressed bytes");
}

TEST(GltfBadInput, ALongNameIsCutBetweenCharacters) {
    const std::string start(1023, 'a');
    EXPECT_EQ(load_glb(GltfWriter().triangle().mesh().node("'mesh':0,'name':'" + start + "éé'"))
                  .meshes.at(0)
                  .name,
              start);
}

TEST(GltfBadInput, Animations) {
    const auto with_keys = [](const std::vector<float>& times, const std::vector<float>& values) {
        return triangle()
            .floats("SCALAR", times)
            .floats("VEC3", values)
            .add("animations", "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}],"
                               "'samplers':[{'input':1,'output':2}]");
    };
    expect_refusal(with_keys({}, {}), "accessors[1]: an animation needs at least one key");
    expect_refusal(with_keys({0, 1}, {1, 1, 1}), "accessors[2]: has 1 elements where 2");
}

TEST(GltfBadInput, SideFilesAndImages) {
    expect_refusal(triangle().gltf("lost.bin"), "buffers[0].uri: \"lost.bin\" is missing");
    expect_refusal(triangle().gltf("../beside.bin"), "--allow-outside-files");
    expect_refusal(triangle().gltf("data:;base64,AA*A"), "buffers[0].uri: the data URI");
    expect_refusal(with_texture_zero().add("textures", "'source':0").add("images", "'uri':'a.png'"),
                   "images[0].uri: \"a.png\" is missing");
    expect_refusal(with_texture_zero().texture("text"), "images[0]: not a readable");
    expect_refusal(with_texture_zero().texture(png_of({{1, 2, 3, 4}}).substr(0, 45)),
                   "images[0]: the image is cut short");
}

// The two are decoded at once, so which gets how far differs from run to run.
TEST(GltfBadInput, ABadImageStopsGeometryCleanly) {
    const GltfWriter file = with_texture_zero().texture("text");
    for (int run = 0; run < 200; ++run) {
        expect_refusal(file, "images[0]");
    }
}

TEST(GltfBadInput, UnsupportedExtensionsAreNamed) {
    expect_refusal(triangle().set("extensionsRequired", "['KHR_texture_basisu']"),
                   "\"KHR_texture_basisu\" is not supported");
    expect_refusal(
        with_texture_zero().add("textures", "'extensions':{'EXT_texture_avif':{'source':0}}"),
        "EXT_texture_avif");
}

TEST(GltfBadInput, AFileThatNeedsALaterVersion) {
    expect_refusal(triangle().set("asset", "{'version':'2.1','minVersion':'2.1'}"),
                   "asset.minVersion");
    EXPECT_EQ(load_glb(triangle().set("asset", "{'version':'2.1'}")).meshes.size(), 1);
    EXPECT_NO_THROW(std::ignore =
                        load_glb(triangle().set("asset", "{'version':'2.0','minVersion':'1.0'}")));
}

TEST(GltfBadInput, LightThatWouldOverflow) {
    expect_refusal(
        GltfWriter()
            .set("extensions",
                 "{'KHR_lights_punctual':{'lights':[{'type':'point','intensity':1e30}]}}")
            .node("'extensions':{'KHR_lights_punctual':{'light':0}}"),
        "intensity: is above the limit");
    expect_refusal(GltfWriter()
                       .triangle()
                       .add("materials", "'emissiveFactor':[1e30,0,0]")
                       .mesh("'attributes':{'POSITION':0},'material':0")
                       .node(),
                   "materials[0]: its emission is above the limit");
}

TEST(GltfBadInput, DamagedDraco) {
    const auto with_stream = [](std::string_view stream) {
        return GltfWriter()
            .triangle()
            .view(stream)
            .mesh("'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':"
                  "{'bufferView':1,'attributes':{'POSITION':0}}}")
            .node();
    };
    expect_refusal(with_stream("DRACO and then nonsense"),
                   "KHR_draco_mesh_compression: cannot be decoded");
    using namespace std::string_view_literals;
    expect_refusal(with_stream("DRACO\2\2\1\1\0\0\0\3\x80\x80\x80\x40"sv),
                   "claims 134217728 triangles");
}

} // namespace
} // namespace luxel::testing
