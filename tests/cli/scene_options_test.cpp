#include "cli/program.hpp"
#include "luxel/image_file.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace luxel::testing {
namespace {

using nlohmann::json;
using SceneOptions = Program;

constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

TEST_F(SceneOptions, InfoCountsMeshesAndLights) {
    write("lamp.mtl", "newmtl lamp\nKe 1 1 1");
    write("lamp.obj", "mtllib lamp.mtl\nusemtl lamp\n" + std::string(triangle));
    write("a.json", R"({"version": 1, "assets": [{"file": "lamp.obj", "scale": 3}],
                        "lights": [{"type": "point", "position": [0, 1, 0]}]})");
    const json info = parse_json(succeed("info a.json lamp.obj cube.vox --json", no_driver));
    EXPECT_EQ(info.at("voxels"), 8);
    EXPECT_EQ(info.at("triangles"), 2);
    EXPECT_EQ(info.at("instances"), 3);
    EXPECT_EQ(info.at("bounds").at("max"), json({3.0, 3.0, 0.1}));
    EXPECT_EQ(info.at("lights").at("emissive_triangles"), 2);
    EXPECT_EQ(info.at("lights").at("punctual"), 1);
}

TEST_F(SceneOptions, OptionsOverrideTheSceneFile) {
    write("a.json", R"({"version": 1, "assets": [{"file": "cube.vox"}], "sky": [1, 2, 3],
        "sun": "none", "ground": false,
        "cameras": [{"eye": [0, 0, 5], "look_at": [0, 0, 0], "aperture": 0.01, "focus": 2}],
        "render": {"size": [8, 6], "spp": 3, "bounces": 2, "seed": 4, "exposure": 1}})");
    succeed("render a.json -o a.png --report a.report --spp 2 --bounces 8 --focus 5");
    const json report = parse_json(contents("a.report"));
    EXPECT_EQ(json({report.at("width"), report.at("seed"), report.at("exposure")}),
              json({8, 4, 1}));
    EXPECT_EQ(json({report.at("spp"), report.at("bounces")}), json({2, 8}));
    EXPECT_EQ(report.at("camera").at("aperture"), 0.01);
    EXPECT_EQ(report.at("camera").at("focus"), 5.0);

    succeed("render a.json -o a.pfm --sky-intensity 2");
    EXPECT_NEAR(image("a.pfm").at(0, 0, 2), 6.0F, 1e-4F);
}

TEST_F(SceneOptions, SideFilesMustExistAndStayInTheirFolder) {
    write("in/a.obj", "mtllib ../a.mtl\n" + std::string(triangle));
    expect_refusal(2, "info in/a.obj --allow-outside-files", "a.mtl\" is missing");
    write("a.mtl", "");
    expect_refusal(2, "info in/a.obj", "--allow-outside-files");
    succeed("info in/a.obj --allow-outside-files");
}

TEST_F(SceneOptions, RefusesBadSkiesAndLenses) {
    write("sky.pfm", encode_pfm(Image(2, 1, 3)));
    expect_refusal(2, "render cube.vox -o sky.pfm --sky sky.pfm", "also an input", no_driver);
    for (const std::string name : {"missing.hdr", "sky.jpg"}) {
        expect_refusal(2, "render cube.vox -o a.png --sky " + name, name, no_driver);
    }
    for (const std::string option : {"--sky-rotation 90", "--sky-intensity -1", "--aperture -1",
                                     "--focus 0", "--time nan", "--glass-shadows bent"}) {
        expect_refusal(2, "render cube.vox -o a.png " + option, option.substr(0, option.find(' ')),
                       no_driver);
    }
}

using TransparentScene = Program;

TEST_F(TransparentScene, HasNoGroundUnlessItAsksForOne) {
    for (const bool asks : {false, true}) {
        write("a.json", std::string(R"({"version": 1, "assets": [{"file": "cube.vox"}], )") +
                            (asks ? R"("ground": true, )" : "") +
                            R"("render": {"background": "transparent"}})");
        const std::string name = asks ? "with.exr" : "without.exr";
        succeed("batch a.json --device 0 --size 8x8 --spp 1 --eye 0,9,1 --look-at 0,0,0 --aov "
                "depth -o " +
                name);
        EXPECT_EQ(image(name, "depth").at(0, 0) > 0.0F, asks);
    }
}

} // namespace
} // namespace luxel::testing
