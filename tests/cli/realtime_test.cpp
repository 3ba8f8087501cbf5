#include "cli/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace luxel::testing {
namespace {

using nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::Each;
using ::testing::IsSupersetOf;

using Realtime = Program;

TEST_F(Realtime, WritesTheLastFrameWithItsHistory) {
    succeed(on_cube("render", "--mode realtime --spp 1 --frames 5 --anti-aliasing off -o a.exr "
                              "--aov age,motion,restart,depth --report a.json"));
    EXPECT_THAT(image("a.exr", "age").values, Each(5.0F));
    EXPECT_THAT(image("a.exr", "motion").values, Each(0.0F));
    EXPECT_FLOAT_EQ(image("a.exr", "depth").at(16, 12, 0), 4.0F);

    const json report = parse_json(contents("a.json"));
    EXPECT_EQ(report.at("mode"), "realtime");
    EXPECT_EQ(report.at("frames"), 5);
    EXPECT_EQ(report.at("bounces"), 2);
    EXPECT_TRUE(report.at("passes").contains("filter"));

    succeed(on_cube("render",
                    "--mode realtime --spp 1 --frames 1 --denoise none -o a.png --report a.json"));
    EXPECT_FALSE(parse_json(contents("a.json")).at("passes").contains("filter"));
}

TEST_F(Realtime, OptionsOfTheOtherModeAreRefused) {
    expect_refusal(2, "render cube.vox -o a.png --mode realtime --noise 0.1", "reference",
                   no_driver);
    expect_refusal(2, "render cube.vox -o a.png --frames 0", "--frames", no_driver);
    expect_refusal(2, "render cube.vox -o a.png --mode realtime --spp 4", "--frames", no_driver);
    expect_refusal(2, "render cube.vox -o a.png --aov age", "--mode realtime", no_driver);
}

TEST_F(Realtime, PlaysASceneFilesTimeline) {
    write("a.json", R"({"version": 1, "assets": [{"file": "cube.vox", "voxel_size": 1}],
        "render": {"mode": "realtime", "size": [32, 24], "anti_aliasing": false},
        "timeline": {"frame_rate": 10,
          "camera": [{"time": 0, "eye": [0, 0, 7], "look_at": [0, 0, 0]},
                     {"time": 1, "eye": [0, 0, 6], "look_at": [0, 0, 0]}],
          "edits": [{"time": 0.75, "type": "erase", "min": [-1, -1, 0], "max": [1, 1, 1]}]}})");
    const auto centre = [&](const std::string& options, const char* layer) {
        succeed("render a.json --validate -o a.exr --aov " + std::string(layer) + " " + options);
        return image("a.exr", layer).at(16, 12, 0);
    };
    EXPECT_FLOAT_EQ(centre("--frames 1", "depth"), 6.0F);
    // The eye has come a metre nearer, and the front voxels have gone.
    EXPECT_FLOAT_EQ(centre("", "depth"), 6.0F);
    EXPECT_EQ(centre("", "age"), 3.0F);
    EXPECT_FLOAT_EQ(centre("--eye 0,0,9 --look-at 0,0,0", "depth"), 9.0F);
    EXPECT_FLOAT_EQ(
        centre("--mode reference --spp 1 --frames 11 --eye 0,0,8 --look-at 0,0,0", "depth"), 8.0F);
}

TEST_F(Realtime, BenchWalksALoopAndJudgesIt) {
    const std::string table = succeed(on_cube(
        "bench", "--tracer compute --sweep --repeats 1 --frames 6 --report a.json --pictures ."));
    EXPECT_THAT(table, ContainsRegex("\ncompute +[0-9.]+ +1.00x"));
    EXPECT_THAT(table, ContainsRegex("\nraster none brick +[0-9.]+\n"));
    EXPECT_THAT(table, ContainsRegex("\nframe( +[0-9.]+){3}\n"));
    EXPECT_THAT(files(), IsSupersetOf({"reference.png", "row1-filtered-64.png"}));

    const json report = parse_json(contents("a.json"));
    EXPECT_EQ(report.at("primaries").size(), 9U);
    const json& walk = report.at("walks").at(0);
    EXPECT_GT(walk.at("frame_ms").at("p50"), walk.at("pass_ms").at("lighting").at("p50"));
    EXPECT_GE(walk.at("frame_ms").at("p99"), walk.at("frame_ms").at("p50"));
    for (const char* side : {"1", "8", "32"}) {
        EXPECT_GT(walk.at("edit_ms").at(side).at("p95"), 0.0);
    }
    for (const char* age : {"1", "16", "64"}) {
        EXPECT_NEAR(walk.at("ages").at(age).at("filtered").at("bias"), 0.0, 0.02);
    }
}

} // namespace
} // namespace luxel::testing
