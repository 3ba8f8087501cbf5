#include "io/load.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "scene/census.hpp"
#include "support/files.hpp"
#include "support/gltf_writer.hpp"
#include "support/vox_writer.hpp"
#include "support/warnings.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace luxel::scene {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Beside the scene file are cube.vox, 2³ voxels of palette index 7 around the origin, and
/// wedge.obj, a triangle of the material "paint".
class SceneFile : public ::testing::Test {
protected:
    SceneFile() {
        folder.write("cube.vox", testing::VoxWriter().solid_model({2, 2, 2}, 7).bytes());
        folder.write("wedge.mtl", "newmtl paint\nKd 0.5 0.5 0.5");
        folder.write("wedge.obj",
                     "mtllib wedge.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3");
    }
    Snapshot load_text(const std::string& text, const LoadOptions& options = {}) const {
        return io::load_scene(std::array{folder.write("scene.json", text)}, options);
    }
    Snapshot load(const std::string& members, const LoadOptions& options = {}) const {
        return load_text(R"({"version": 1, )" + members + "}", options);
    }

    testing::ScratchFolder folder;
};

TEST_F(SceneFile, EveryFormOfATransformAgrees) {
    for (const std::string transform :
         {R"("scale": [3, 1, 1], "rotation": [0, 90, 0], "translation": [0, 5, 0])",
          R"("scale": [3, 1, 1], "rotation": [0, 1, 0, 1], "translation": [0, 5, 0])",
          R"("matrix": [0,0,-3,0, 0,1,0,0, 1,0,0,0, 0,5,0,1])"}) {
        const Bounds box = load(R"("assets": [{"file": "wedge.obj", )" + transform + "}]").bounds();
        EXPECT_LT(glm::distance(box.min, {0, 5, -3}) + glm::distance(box.max, {0, 7, 0}), 1e-9)
            << transform;
    }
    // About X, which takes +Y to +Z, and then about Y, which takes that to +X.
    EXPECT_NEAR(
        load(R"("assets": [{"file": "wedge.obj", "rotation": [90, 90, 0]}])").bounds().max.x, 2.0,
        1e-9);
}

TEST_F(SceneFile, PlacementsShareTheirAsset) {
    const Snapshot world = load(R"("assets": [
        {"file": "cube.vox"}, {"file": "./cube.vox", "translation": [1, 0, 0], "name": "second"},
        {"file": "wedge.obj"}, {"file": "wedge.obj", "scale": -1}])");
    EXPECT_EQ(world.grids.at(0).grid, world.grids.at(1).grid);
    EXPECT_EQ(world.grids.at(1).name, "second");
    EXPECT_EQ(world.meshes.at(0).mesh, world.meshes.at(1).mesh);
    EXPECT_EQ(world.materials.size(), 1 + 255 + 1);
    EXPECT_EQ(take_census(world).voxels, 16);
}

TEST_F(SceneFile, AnAssetsEditsFollowTheScenesAndTouchNoOtherPlacement) {
    const Snapshot world = load(R"("materials": {"paint": {"metallic": 1, "roughness": 0.5}},
        "assets": [{"file": "wedge.obj", "materials": {"paint": {"roughness": 0.25, "alpha_mode": "mask"}}},
                   {"file": "wedge.obj"},
                   {"file": "cube.vox", "materials": {"7": {"emission": [1, 2, 3]}}}])");
    const Material& edited = world.materials.at(world.meshes.at(0).material_base + 1);
    const Material& other = world.materials.at(world.meshes.at(1).material_base + 1);
    EXPECT_EQ(std::pair(edited.metallic, edited.roughness), std::pair(1.0F, 0.25F));
    EXPECT_EQ(edited.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(edited.base_color, glm::vec3(0.5F));
    EXPECT_EQ(std::pair(other.metallic, other.roughness), std::pair(1.0F, 0.5F));
    EXPECT_EQ(world.materials.at(world.grids.at(0).material_base + 7).emission, glm::vec3(1, 2, 3));
}

TEST_F(SceneFile, WarnsOfAbsorptionOnlyInAThinMaterial) {
    const auto warnings_with = [&](const std::string& members) {
        const testing::Warnings warnings;
        std::ignore = load(R"("assets": [{"file": "wedge.obj"}], "materials": {"paint": {
            "transmission": 1, )" +
                           members + "}}");
        return warnings.texts;
    };
    EXPECT_THAT(warnings_with(R"("thin": true, "absorption": [1, 0, 0])"),
                ::testing::ElementsAre(ContainsRegex("paint. is thin")));
    EXPECT_THAT(warnings_with(R"("thin": false, "absorption": [1, 0, 0])"), ::testing::IsEmpty());
    EXPECT_THAT(warnings_with(R"("thin": true)"), ::testing::IsEmpty());
}

TEST_F(SceneFile, OptionsOverrideAnAssetsVoxelSize) {
    const std::string assets = R"("assets": [{"file": "cube.vox", "voxel_size": 2}])";
    EXPECT_EQ(load(assets).bounds().max.x, 2.0);
    EXPECT_EQ(load(assets, {.voxel_size = 0.1}).bounds().max.x, 0.1);
}

TEST_F(SceneFile, HoldsLightsCamerasAndSettings) {
    folder.write("sky.pfm", encode_pfm(Image(2, 1, 3)));
    const Snapshot world = load(R"(
        "lights": [{"type": "spot", "position": [1, 2, 3], "direction": [0, 0, -5],
                    "color": [1, 0.5, 0], "intensity": 10, "outer_angle": 90, "range": 7}], // A comment.
        "sun": {"direction": [0, 1, 0], "irradiance": 3, "radius": 0},
        "sky": {"file": "sky.pfm", "intensity": 2, "rotation": 30},
        "ground": {"height": -4, "albedo": 0.5},
        "cameras": [{"eye": [0, 0, 9], "look_at": [0, 0, 0], "aperture": 0.5, "focus": 7},
                    {"name": "plan", "eye": [0, 9, 0], "look_at": [0, 0, 0], "height": 6}],
        "render": {"size": [40, 30], "spp": 5, "glass_shadows": "straight", "exposure": -1})");
    const PunctualLight& spot = world.lights.at(0);
    EXPECT_EQ(spot.direction, glm::dvec3(0, 0, -1));
    EXPECT_EQ(spot.intensity, glm::vec3(10, 5, 0));
    EXPECT_DOUBLE_EQ(spot.outer_angle, std::numbers::pi / 2.0);
    EXPECT_EQ(spot.range, 7.0);
    EXPECT_EQ(world.environment.sun.value().irradiance, glm::vec3(3.0F));
    EXPECT_EQ(world.environment.sky.image->width, 2);
    EXPECT_EQ(world.environment.sky.color, glm::vec3(2.0F));
    EXPECT_EQ(world.environment.sky.rotation_degrees, 30.0);
    EXPECT_EQ(world.environment.ground.value().height, -4.0);
    EXPECT_EQ(world.opening_camera.value().aperture_radius, 0.5);
    EXPECT_EQ(world.cameras.at(1).projection, Projection::orthographic);
    EXPECT_EQ(world.choices.size, glm::uvec2(40, 30));
    EXPECT_EQ(world.choices.settings().glass_shadows, GlassShadows::straight);
    EXPECT_EQ(world.choices.exposure, -1.0F);
    EXPECT_FALSE(world.choices.seed);
}

TEST_F(SceneFile, MixesWithPlainFilesWhoseVoxelsComeFirst) {
    const auto scene = folder.write(
        "a.json", R"({"version": 1, "sun": "none", "assets": [{"file": "cube.vox"}]})");
    const auto cube = folder.path() / "cube.vox";
    const Snapshot world =
        io::load_scene(std::array{folder.path() / "wedge.obj", cube, scene, cube}, {});
    ASSERT_EQ(world.grids.size(), 2);
    EXPECT_EQ(world.grids[0].material_base, 0);
    EXPECT_EQ(world.meshes.at(0).material_base, 2 * 255);
    EXPECT_FALSE(world.environment.sun);
}

TEST_F(SceneFile, ErrorsGiveTheKeysPath) {
    for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
             {R"("camera": [])", R"(camera: unknown key; the nearest is "cameras")"},
             {R"("assets": [{"file": "cube.vox"}, {"scael": 2}])",
              R"(assets[1].scael: unknown key; the nearest is "scale")"},
             {R"("assets": {})", "assets: expected a list"},
             {R"("assets": [{}])", R"(assets[0]: "file" is missing)"},
             {R"("assets": [{"file": "none.glb"}])", "assets[0].file: "},
             {R"("assets": [{"file": "scene.json"}])", "assets[0].file: "},
             {R"("assets": [{"file": "cube.vox", "scale": [1, 0, 1]}])", "assets[0]: its scale"},
             {R"("assets": [{"file": "cube.vox", "scale": 1, "matrix": []}])", "assets[0]: give"},
             {R"("assets": [{"file": "cube.vox", "matrix": [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}])",
              "assets[0].matrix: the last row"},
             {R"("assets": [{"file": "wedge.obj", "materials": {"Pant": {}}}])",
              R"(assets[0].materials.Pant: there is no such material; the nearest is "paint")"},
             {R"("materials": {"gold": {}})", "materials.gold: there is no such material"},
             {R"("materials": {"7": {"base_color": [255, 0, 0]}})",
              "materials.7.base_color[0]: 255 must be from 0 to 1"},
             {R"("lights": [{"type": "area"}])", "lights[0].type: 'area' is not one of"},
             {R"("lights": [{"type": "directional", "position": [0, 0, 0]}])",
              "lights[0].position: a directional light has none"},
             {R"("cameras": [{"eye": [0, 0, 0], "look_at": [0, 0, 0]}])",
              "cameras[0]: the camera's eye"},
             {R"("sun": {"direction": [0, 0, 0]})", "sun.direction: expected a direction"},
             {R"("sky": {"file": "none.hdr"})", "sky.file: "},
             {R"("render": {"spp": 1.5})", "render.spp: expected a whole number"},
             {R"("sun": "none", "sun": "none")", R"(an object has the key "sun" twice)"},
             {R"("sun": )", "not valid JSON: parse error at line 1"}}) {
        EXPECT_THAT([&] { load(bad.first); },
                    ThrowsMessage<InputError>(HasSubstr("scene.json: " + bad.second)));
    }
}

TEST_F(SceneFile, RefusesNumbersAndListsThatAnAssetLacks) {
    for (const auto& [keys, message] : std::map<std::string, std::string>{
             {R"("file": "wedge.obj", "materials": [{"number": 2}])", "there is no material 2"},
             {R"("file": "cube.vox", "instances": [{"index": 1}])", "there is no instance 1"},
             {R"("file": ["cube.vox", "wedge.obj"])", "file[1]: only .vox files"},
             {R"("file": [])", "at least one file"}}) {
        const std::string members = R"("assets": [{)" + keys + "}]";
        EXPECT_THAT([&] { return load(members); }, ThrowsMessage<InputError>(HasSubstr(message)));
    }
}

TEST_F(SceneFile, NeedsAVersionThatItKnows) {
    EXPECT_THAT([&] { load_text("{}"); }, ThrowsMessage<InputError>(HasSubstr(R"("version": 1)")));
    EXPECT_THAT([&] { load_text(R"({"version": 2, "portals": []})"); },
                ThrowsMessage<InputError>(HasSubstr("2 needs a newer Luxel")));
}

TEST_F(SceneFile, SumsInstancesBeforeItMakesMany) {
    // Making these would fail, as a translation has three numbers.
    for (const std::string name : {"a.glb", "b.glb"}) {
        folder.write(name, testing::GltfWriter()
                               .triangle()
                               .add("accessors", "'type':'VEC2','componentType':5126,'count':3e5")
                               .mesh()
                               .node("'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                                     "{'attributes':{'TRANSLATION':1}}}")
                               .glb());
    }
    const auto refuses = [&](int pairs, const char* cause) {
        const std::vector<std::string_view> assets(pairs,
                                                   R"({"file": "a.glb"}, {"file": "b.glb"})");
        EXPECT_THAT([&] { load(fmt::format(R"("assets": [{}])", fmt::join(assets, ","))); },
                    ThrowsMessage<InputError>(ContainsRegex(cause)));
    };
    refuses(7, R"(assets\[13\]: brings the instances)");
    refuses(6, R"(assets\[0\].file: .*a.glb: accessors\[1\])");
}

TEST_F(SceneFile, RefusesWhatWouldMultiplyPastALimit) {
    folder.write("many.glb", testing::GltfWriter()
                                 .triangle()
                                 .add("accessors", "'type':'VEC3','componentType':5126,'count':1e4")
                                 .mesh()
                                 .node("'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                                       "{'attributes':{'TRANSLATION':1}}}")
                                 .glb());
    const auto list_of = [](std::string_view item, int count) {
        return fmt::format("[{}]", fmt::join(std::vector(count, item), ","));
    };
    const std::string_view asset = R"({"file": "many.glb"})";
    EXPECT_THAT([&] { load(R"("assets": )" + list_of(asset, 500)); },
                ThrowsMessage<InputError>(HasSubstr("assets[419]: brings the instances")));
    EXPECT_THAT(
        [&] {
            load(fmt::format(R"("assets": [{}], "timeline": {{"edits": {}}})", asset,
                             list_of(R"({"type": "place", "time": 0})", 2000)));
        },
        ThrowsMessage<InputError>(HasSubstr("edits[1677]: brings the poses")));
    const std::filesystem::path large = folder.write("large.json", "");
    std::filesystem::resize_file(large, 300'000'000);
    EXPECT_THAT([&] { return io::load_scene(std::array{large}, {}); },
                ThrowsMessage<InputError>(HasSubstr("it has 300000000 bytes; the limit is")));
}

} // namespace
} // namespace luxel::scene
