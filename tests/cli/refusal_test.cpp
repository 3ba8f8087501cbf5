#include "cli/program.hpp"
#include "luxel/image_file.hpp"
#include "support/gltf_writer.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::HasSubstr;
using Refusal = Program;

// Without a driver, status 2 rather than 3 shows that the input was judged first.

TEST_F(Refusal, NamesTheOptionThatMakesNoSense) {
    for (const std::string_view option : {"--size 0x10",
                                          "--size 10",
                                          "--size 40000x10",
                                          "--size -4x4",
                                          "--spp 0",
                                          "--spp -1",
                                          "--spp 1.5",
                                          "--spp 99999999999",
                                          "--spp ''",
                                          "--bounces -1",
                                          "--bounces 5000",
                                          "--seed x",
                                          "--exposure nan",
                                          "--exposure 1e9",
                                          "--fov 0",
                                          "--fov 180",
                                          "--eye 1,2",
                                          "--eye 1,2,inf",
                                          "--eye 1,2,3,",
                                          "--eye 1,2,3 --look-at 1,2,3",
                                          "--sun 0,0,0",
                                          "--sun none --sun-radius 1",
                                          "--sun-irradiance -1",
                                          "--sun-irradiance 1e300",
                                          "--sun-radius 90",
                                          "--sky 1,-1,1",
                                          "--sky cloudy",
                                          "--voxel-size 0",
                                          "--voxel-size nan",
                                          "--frame -1",
                                          "--camera 3",
                                          "--budget 12",
                                          "--budget 0MB",
                                          "--budget -1GB",
                                          "--tracer fast",
                                          "--merge all",
                                          "--region world",
                                          "--aov depth,mood",
                                          "--tone-map none",
                                          "--roulette maybe",
                                          "--shader-folder missing",
                                          "--projection fisheye",
                                          "--projection isometric --eye 1,2,3",
                                          "--fov 30 --projection orthographic",
                                          "--view-height 0",
                                          "--up 0,0,0",
                                          "--background green",
                                          "--noise 0",
                                          "--checkpoint 0",
                                          "--resume --mode realtime",
                                          "--shard 2/2",
                                          "--shard 1",
                                          "--no-such-option"}) {
        expect_refusal(2, fmt::format("render cube.vox -o out.png {}", option),
                       option.substr(0, option.find(' ')), no_driver);
    }
    expect_refusal(2, "render cube.vox -o out.png --device fastest", "fastest", no_driver);
    expect_refusal(2, "bench cube.vox --repeats 0", "--repeats", no_driver);
}

TEST_F(Refusal, NamesTheOptionThatWouldDoNothing) {
    write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("blocks.json", "{}");
    const auto name_of = [](std::string_view option) {
        return fmt::format("{} has no effect", option.substr(0, option.find(' ')));
    };
    const auto expect_warning = [&](std::string_view command, std::string_view option) {
        EXPECT_THAT(run(fmt::format("{} {}", command, option), no_driver).messages,
                    HasSubstr("warning: " + name_of(option)));
    };
    for (const std::string_view option :
         {"--time 60", "--frame 3", "--scene a.glb", "--blocks blocks.json", "--focus 2",
          "--tone-map agx", "--reuse all", "--primary ray", "--anti-aliasing off",
          "--checkpoint 5 --mode realtime", "--exposure 1", "--voxel-size 1", "--merge none"}) {
        expect_warning("render a.obj -o a.exr", option);
    }
    expect_warning("info cube.vox", "--time 1");
    expect_warning("merge a.exr -o b.exr", "--tone-map agx");
    expect_warning("batch -o a.exr", "--tone-map agx");
    expect_warning("bench --mode reference", "--pictures .");
}

TEST_F(Refusal, NeedsACommandAndItsArguments) {
    expect_refusal(2, "", "--help");
    expect_refusal(2, "paint", "paint");
    expect_refusal(2, "render cube.vox", "--output");
    expect_refusal(2, "compare a.pfm", "reference");
    expect_refusal(2, "compare a.pfm b.pfm c.pfm", "c.pfm");
    expect_refusal(2, "merge -o a.exr", "parts");
    EXPECT_THAT(succeed("render --help"), HasSubstr("--sun-irradiance"));
}

TEST_F(Refusal, EachCommandsHelpEndsInItsOwnExamples) {
    for (const std::string command :
         {"render", "batch", "merge", "info", "compare", "devices", "bench"}) {
        const std::string help = succeed(command + " --help");
        EXPECT_THAT(help.substr(help.find("Examples:")), HasSubstr("\n  luxel " + command));
    }
}

TEST_F(Refusal, ChecksOutputPathsBeforeRendering) {
    write("folder.depth.pfm/file", "");
    expect_refusal(2, "render cube.vox -o out.jpg", "out.jpg", no_driver);
    expect_refusal(2, "render cube.vox -o missing/out.png", "missing/out.png", no_driver);
    expect_refusal(2, "render cube.vox -o folder.png --aov depth", "folder.depth.pfm", no_driver);
    expect_refusal(2, "render cube.vox -o out.png --report ./out.png", "another output", no_driver);
    expect_refusal(2, "bench cube.vox --report cube.vox", "also an input", no_driver);
}

TEST_F(Refusal, NoOutputReplacesAFileThatAnInputNames) {
    write("paint.png", encode_png(DisplayImage(1, 1, 3)));
    write("sky.pfm", encode_pfm(Image(2, 1, 3)));
    write("height.png", "skipped");
    write("spare.png", "unused");
    write("a.mtl", "newmtl paint\nmap_Kd paint.png\n"
                   "newmtl spare\nmap_Kd spare.png\nmap_Ns -s x lost.png\ndisp height.png\n");
    write("a.obj",
          "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    write("a.json", R"({"version": 1, "assets": [{"file": "a.obj"}], "sky": {"file": "sky.pfm"}})");
    for (const std::string_view arguments :
         {"render a.obj -o paint.png", "render a.json -o ./paint.png", "render a.json -o sky.pfm",
          "render a.obj -o height.png", "render a.obj -o spare.png"}) {
        expect_refusal(2, arguments, "also an input", no_driver);
    }
}

TEST_F(Refusal, NoOutputReplacesAnImageThatAGltfFileNamesButDoesNotUse) {
    GltfWriter model;
    model.triangle()
        .mesh()
        .node()
        .add("images", "'uri':'spare%20paint.png'")
        .add("images", "'uri':'lost.png'");
    write("a.glb", model.glb());
    write("spare paint.png", "precious");
    write("a.json", R"({"version": 1, "assets": [{"file": "a.glb"}]})");
    for (const std::string file : {"a.glb", "a.json"}) {
        expect_refusal(2, "render -o 'spare paint.png' " + file, "also an input", no_driver);
    }
    EXPECT_THAT(run("batch a.glb --overwrite -o 'spare paint.png'", no_driver).messages,
                HasSubstr("also an input"));
    EXPECT_EQ(contents("spare paint.png"), "precious");

    write("other.png", "old");
    expect_refusal(3, "render a.glb -o other.png", "no usable device", no_driver);
}

TEST_F(Refusal, AReportReplacesOnlyAReport) {
    write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("scene.json", R"({"version": 1, "assets": [{"file": "a.obj", "name": "device"}]})");
    write("notes", "precious");
    std::filesystem::create_symlink("a.obj", path("link.json"));
    for (const std::string file : {"a.obj", "cube.vox", "scene.json", "link.json", "notes"}) {
        const std::string before = contents(file);
        for (const std::string_view command :
             {"render -o a.png --report=", "render -o a.png --report", "bench --report",
              "batch -o . --overwrite --report"}) {
            expect_refusal(2, fmt::format("{} {}", command, file), "is no report", no_driver);
        }
        EXPECT_EQ(contents(file), before);
    }
    write("old.json", "");
    for (int time = 0; time < 2; ++time) {
        succeed(on_cube("render", "--size 8x8 --spp 1 -o a.png --report old.json"));
    }
}

TEST_F(Refusal, ABadFileLeavesTheOldOutput) {
    write("out.png", "old");
    write("short.vox", contents("cube.vox").substr(0, 50));
    write("empty.vox", "");
    for (const std::string_view file : {"short.vox", "empty.vox", "missing.vox"}) {
        expect_refusal(2, fmt::format("render cube.vox {} -o out.png", file), file, no_driver);
        expect_refusal(2, fmt::format("render {} -o out.png", file), file);
        expect_refusal(2, fmt::format("info {}", file), file);
    }
    EXPECT_EQ(contents("out.png"), "old");
}

TEST_F(Refusal, EscapesControlCharactersAndNothingElse) {
    expect_refusal(2, "info 'a\nb\x1b[2J\u009bé°.vox'", R"(a\x0ab\x1b[2J\x9bé°.vox)");
}

TEST_F(Refusal, SaysWhatToDoWithoutADevice) {
    expect_refusal(3, "render cube.vox -o out.png", "container", no_driver);
    expect_refusal(3, "devices", "container", no_driver);
    expect_refusal(3, "render cube.vox -o out.png --device 99", "99");
}

TEST_F(Refusal, StopsWhenOverBudget) {
    write("out.png", "old");
    const Outcome outcome =
        run(on_cube("render", "-o out.png --mode realtime --spp 1 --size 2000x2000 --budget 16MB"));
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.messages, HasSubstr("budget"));
    EXPECT_EQ(contents("out.png"), "old");
}

} // namespace
} // namespace luxel::testing
