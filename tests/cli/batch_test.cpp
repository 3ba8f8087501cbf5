#include "cli/program.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/renderer.hpp"
#include "support/gltf_writer.hpp"
#include "support/vox_writer.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>

namespace luxel::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Batch : public Program {
protected:
    /// It names a device, as a batch wants on a CPU driver beside a GPU.
    [[nodiscard]] static std::string small(std::string_view command) {
        return fmt::format("{} --voxel-size 1 --size 32x24 --spp 4 --device 0", command);
    }

    /// Expects success, and returns how many pictures it rendered.
    int render(std::string_view arguments) const {
        succeed(small(fmt::format("batch --report report.json {}", arguments)));
        return read("report.json").at("rendered");
    }

    [[nodiscard]] json read(const std::string& name) const { return parse_json(contents(name)); }

    [[nodiscard]] std::uint64_t memory(const char* figure) const {
        return read("report.json").at("memory").at(figure);
    }

    [[nodiscard]] std::vector<std::string> pictures(const std::string& folder) const {
        std::vector<std::string> names;
        std::ranges::copy_if(files(folder), std::back_inserter(names),
                             [](const std::string& name) { return name.ends_with(".png"); });
        return names;
    }

    void write_box(const std::string& name, const glm::ivec3& size) const {
        write(name, VoxWriter().solid_model(size, 7).bytes());
    }

    /// Expects the model to be in the picture, and to touch none of its edges.
    void expect_framed(const std::string& mask_file) const {
        const Image mask = image(mask_file);
        std::vector<float> edges;
        for (std::uint32_t step = 0; step < mask.width; ++step) {
            const std::uint32_t row = std::min(step, mask.height - 1);
            edges.insert(edges.end(), {mask.at(step, 0), mask.at(step, mask.height - 1),
                                       mask.at(0, row), mask.at(mask.width - 1, row)});
        }
        EXPECT_THAT(edges, Each(no_id)) << mask_file;
        EXPECT_THAT(mask.values, Not(Each(no_id))) << mask_file;
    }
};

TEST_F(Batch, GivesEachFileThePictureThatRenderDoes) {
    write_box("a/model.vox", {1, 2, 3});
    write_box("b/model.vox", {3, 1, 1});
    write_box("{frame} é.vox", {2, 1, 4});
    EXPECT_EQ(render("a/model.vox b/model.vox '{frame} é.vox' -o out"), 3);
    EXPECT_THAT(files("out"), ElementsAre("a", "b", "{frame} é.png", "{frame} é.png.json"));
    succeed(small("render b/model.vox -o b.png"));
    EXPECT_TRUE(contents("out/b/model.png") == contents("b.png"));
    EXPECT_FALSE(contents("out/a/model.png") == contents("b.png"));
}

TEST_F(Batch, ReportsABadFileAndGoesOn) {
    write("bad.vox", "VOX ");
    write_box("last.vox", {1, 1, 1});
    const Outcome outcome =
        run(small("batch cube.vox bad.vox lost.vox last.vox -o out --report r.json"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.messages,
                AllOf(HasSubstr("error: bad.vox: "), HasSubstr("error: lost.vox: "),
                      HasSubstr("2 rendered, 0 finished already, 2 failed")));
    EXPECT_THAT(pictures("out"), ElementsAre("cube.png", "last.png"));
    EXPECT_EQ(read("r.json").at("failures").at(1).at("item"), "lost.vox");
}

TEST_F(Batch, APictureOverTheBudgetSpoilsNoOther) {
    write("jobs.jsonl", "{\"size\": [2000, 2000]}\n{}\n");
    const Outcome outcome = run(small("batch cube.vox --jobs jobs.jsonl -o out --budget 600kB"));
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.messages, HasSubstr("line 1: over the memory budget"));
    EXPECT_THAT(pictures("out"), ElementsAre("000002.png"));
}

TEST_F(Batch, ARerunRendersOnlyWhatIsMissingOrDifferent) {
    write_box("box.vox", {1, 2, 3});
    const std::string both = "cube.vox box.vox -o out ";
    EXPECT_EQ(render(both), 2);
    write("box.vox", contents("box.vox"));
    EXPECT_THAT(run(small("batch " + both), no_driver).messages,
                HasSubstr("0 rendered, 2 finished already"));

    write_box("box.vox", {1, 3, 2});
    EXPECT_EQ(render(both), 1);
    const std::string whole = contents("out/cube.png");
    std::filesystem::remove(path("out/cube.png"));
    EXPECT_EQ(render(both), 1);
    EXPECT_TRUE(contents("out/cube.png") == whole);

    // Without a driver, status 3 shows that there was something to render.
    for (const std::string option :
         {"--seed 1", "--spp 5", "--size 32x25", "--exposure 1", "--tone-map agx", "--aov depth",
          "--sun 0,1,0", "--fov 20", "--denoise native", "--background transparent",
          "--overwrite"}) {
        EXPECT_EQ(run(small("batch " + both) + " " + option, no_driver).status, 3) << option;
    }
    std::filesystem::remove(path("out/box.png"));
    EXPECT_EQ(run(small("batch " + both), no_driver).status, 3);
}

TEST_F(Batch, ReplacesNoFileThatItDidNotWrite) {
    write("cube.png", "a painting");
    const Outcome outcome = run(small("batch cube.vox -o ."), no_driver);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.messages, HasSubstr("--overwrite"));
    EXPECT_EQ(contents("cube.png"), "a painting");
    EXPECT_EQ(render("cube.vox -o . --overwrite"), 1);
    EXPECT_EQ(image("cube.png").width, 32U);

    // Without a driver, a batch that went on to render would end with status 3.
    const auto is_refused = [&](const std::string& arguments) {
        return run(small("batch " + arguments + " -o ."), no_driver).status == 2;
    };
    write("cube.depth.pfm", "a survey");
    EXPECT_TRUE(is_refused("cube.vox --aov depth"));
    std::filesystem::create_directory(path("other"));
    write_box("other/cube.vox", {1, 2, 3});
    EXPECT_TRUE(is_refused("other/cube.vox"));
    EXPECT_FALSE(is_refused("cube.vox --seed 1"));
    write("cube.png", "retouched");
    EXPECT_TRUE(is_refused("cube.vox"));
}

TEST_F(Batch, KeepsARetouchedPictureAlsoWhenItsMaskIsGone) {
    EXPECT_EQ(render("cube.vox --masks -o out"), 1);
    write("out/cube.png", "retouched");
    std::filesystem::remove(path("out/cube.instance.pfm"));
    EXPECT_EQ(run(small("batch cube.vox --masks -o out"), no_driver).status, 2);

    // As after a power cut.
    write("out/cube.png", "");
    EXPECT_EQ(render("cube.vox --masks -o out"), 1);
}

TEST_F(Batch, WarnsOfTheEndOfAnEarlierLongerSequenceAndKeepsIt) {
    write("out/cube_0002.png", "an earlier frame");
    // Without a driver, it ends once it has prepared its first pictures.
    const auto messages = [&](std::string_view views) {
        return run(small(fmt::format("batch cube.vox -o out {}", views)), no_driver).messages;
    };
    EXPECT_THAT(messages("--frames 2"), HasSubstr("warning: out/cube_0002.png lies past the end"));
    EXPECT_THAT(messages("--orbit 2"), HasSubstr("warning: out/cube_0002.png lies past the end"));
    EXPECT_THAT(messages("--frames 1"), Not(HasSubstr("warning")));
    EXPECT_EQ(contents("out/cube_0002.png"), "an earlier frame");
}

TEST_F(Batch, KeepsBracesThatNameNoFieldAndRefusesMasksThatWouldClash) {
    write("jobs.jsonl", R"({"output": "s{1}{}{{frame}}{frame}.png"}
{"output": "x.png"}
{"output": "x.pfm"}
{"output": "d{2}"}
)");
    const Outcome outcome = run(small("batch cube.vox --jobs jobs.jsonl -o 'out{{0}}'"));
    EXPECT_THAT(
        outcome.messages,
        AllOf(HasSubstr("line 3: out{{0}}/x.instance.pfm is the output of jobs.jsonl, line 2"),
              HasSubstr("3 rendered")));
    EXPECT_THAT(pictures("out{{0}}"), ElementsAre("s{1}{}{frame}0000.png", "x.png"));
    EXPECT_THAT(pictures("out{{0}}/d{2}"), ElementsAre("000004.png"));
}

TEST_F(Batch, RefusesAtOnceWhatWouldSpoilEveryPicture) {
    const auto expect_no_batch = [&](std::string_view options, std::string_view cause) {
        expect_refusal(2, fmt::format("batch cube.vox {}", options), cause, no_driver);
    };
    expect_no_batch("", "-o FOLDER");
    expect_no_batch("-o out.jpg", "out.jpg");
    expect_no_batch("-o out.v2", "a folder may end in a slash");
    expect_no_batch("other.vox -o a.png", "{name}");
    expect_no_batch("--turntable 4 -o a.png", "{angle}");
    expect_no_batch("--frames all -o a.png", "{frame}");
    expect_no_batch("--cameras all -o a.png", "{camera}");
    expect_no_batch("-o '{nmae}.png'", "a pattern may hold");
    expect_no_batch("-o out --turntable 2000 --frames 2000", "the limit is 1000000");
    expect_no_batch("-o out --fps 24", "--frames");
    expect_no_batch("-o out --jobs lost.jsonl", "lost.jsonl: cannot read");
    write("scene.json", R"({"version": 1})");
    expect_no_batch("-o out --report scene.json", "is no report");
    expect_no_batch("-o out --report cube.vox", "also an input");
}

TEST_F(Batch, UsesTheCpuOnAMachineWithAGpuOnlyWhenAsked) {
    const std::string_view hidden_gpu = "CUDA_VISIBLE_DEVICES=GPU-0123abcd";
    const Outcome outcome = run("batch cube.vox -o out", hidden_gpu);
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.messages, HasSubstr("--device cpu"));
    EXPECT_THAT(pictures("out"), ElementsAre());
    succeed(small("batch cube.vox -o out") + " --device cpu", hidden_gpu);
}

TEST_F(Batch, DeviceMemoryDoesNotGrowWithTheNumberOfFiles) {
    for (int index = 0; index < 40; ++index) {
        write(fmt::format("m{}.vox", index), VoxWriter().solid_model({3, 2, 1}, index + 1).bytes());
    }
    EXPECT_EQ(render("m0.vox -o one"), 1);
    const std::uint64_t peak_of_one = memory("peak");
    // Threads decide the exact peak, but not what the three studios hold at the end.
    EXPECT_EQ(render("m0.vox m1.vox m2.vox -o few"), 3);
    const std::uint64_t of_three = memory("held");
    EXPECT_EQ(render("m*.vox -o many"), 40);
    EXPECT_EQ(memory("held"), of_three);
    EXPECT_LT(memory("peak"), 2 * peak_of_one);
}

TEST_F(Batch, HoldsOneLargeWorldAtATime) {
    // Small files that place 134 million voxels each.
    write_box("block.vox", {128, 128, 64});
    json assets;
    for (int index = 0; index < 128; ++index) {
        assets.push_back({{"file", "block.vox"}, {"translation", {200 * index, 0, 0}}});
    }
    for (const char* name : {"a.json", "b.json", "c.json"}) {
        write(name, json{{"version", 1}, {"assets", assets}}.dump());
    }
    EXPECT_EQ(render("a.json -o one"), 1);
    const std::uint64_t of_one = memory("held");
    EXPECT_EQ(render("?.json -o three"), 3);
    EXPECT_EQ(memory("held"), of_one);
}

TEST_F(Batch, PicturesThatFitOnlyOneByOneAreAllRendered) {
    for (int index = 1; index <= 5; ++index) {
        write_box(fmt::format("m{}.vox", index), {index, 2, 1});
    }
    EXPECT_EQ(render("m?.vox -o tight --budget 481kB"), 5);
    EXPECT_EQ(render("m?.vox -o roomy"), 5);
    EXPECT_GT(memory("peak"), 481'000U);
    for (const std::string& picture : pictures("roomy")) {
        EXPECT_TRUE(contents("tight/" + picture) == contents("roomy/" + picture)) << picture;
    }
}

TEST_F(Batch, RendersEachStoredCamera) {
    write("two.json", R"({"version": 1, "assets": [{"file": "cube.vox"}], "cameras": [
        {"name": "front", "eye": [0, 0, 6], "look_at": [0, 0, 0]},
        {"name": "side", "eye": [6, 0, 0], "look_at": [0, 0, 0]}]})");
    EXPECT_EQ(render("two.json cube.vox --cameras all --aov normal -o out"), 3);
    EXPECT_THAT(pictures("out"), ElementsAre("cube_0.png", "two_0.png", "two_1.png"));
    EXPECT_EQ(image("out/two_0.normal.pfm").at(16, 12, 2), 1.0F);
    EXPECT_EQ(image("out/two_1.normal.pfm").at(16, 12, 0), 1.0F);
    EXPECT_EQ(render("two.json --cameras side -o 'named/{camera}.png'"), 1);
    EXPECT_TRUE(contents("named/side.png") == contents("out/two_1.png"));
}

TEST_F(Batch, ATurntableKeepsItsLightAndAnOrbitItsExposure) {
    const std::string cube =
        "cube.vox --eye 3,3,6 --look-at 0,0,0 --sun 1,1,2 --sky none --bounces 1 ";
    EXPECT_EQ(render(cube + "--turntable 4 -o turn"), 4);
    EXPECT_THAT(pictures("turn"),
                ElementsAre("cube_0000.png", "cube_0001.png", "cube_0002.png", "cube_0003.png"));
    EXPECT_LT(flicker(image("turn/cube_0002.png"), image("turn/cube_0000.png")), 0.02)
        << "a cube looks the same after half a turn";
    EXPECT_NEAR(read("turn/cube_0001.png.json").at("camera").at("eye").at(0), 6.0, 1e-9);

    EXPECT_EQ(render(cube + "--orbit 4 -o orbit"), 4);
    EXPECT_GT(flicker(image("orbit/cube_0002.png"), image("orbit/cube_0000.png")), 0.1);
    EXPECT_EQ(read("orbit/cube_0002.png.json").at("exposure"),
              read("orbit/cube_0000.png.json").at("exposure"));
}

TEST_F(Batch, ATurntableFramesALongModelFromEverySide) {
    write_box("beam.vox", {1, 12, 2});
    for (const std::string kind : {"perspective", "isometric"}) {
        EXPECT_EQ(
            render(fmt::format(
                "beam.vox --turntable 6 --masks --projection {0} -o '{0}/{{angle}}.png'", kind)),
            6);
        for (int angle = 0; angle < 6; ++angle) {
            expect_framed(fmt::format("{}/{:04}.instance.pfm", kind, angle));
        }
    }
}

TEST_F(Batch, AnAnimationKeepsItsCameraGroundAndExposure) {
    write("fall.vox",
          VoxWriter()
              .solid_model({2, 2, 2}, 7)
              .transform(0, 1, {{{"_f", "0"}, {"_t", "0 0 6"}}, {{"_f", "2"}, {"_t", "6 0 0"}}})
              .shape(1, 0)
              .bytes());
    EXPECT_EQ(render("fall.vox --frames all --masks --aov depth -o '{frame}.png'"), 3);
    for (const char* key : {"camera", "exposure", "seed"}) {
        EXPECT_EQ(read("0002.png.json").at(key), read("0000.png.json").at(key)) << key;
    }
    expect_framed("0000.instance.pfm");
    expect_framed("0002.instance.pfm");
    EXPECT_NE(contents("0002.instance.pfm"), contents("0000.instance.pfm"));
    EXPECT_GT(image("0000.depth.pfm").at(0, 23), 0.0F);
    EXPECT_EQ(image("0002.depth.pfm").at(0, 23), image("0000.depth.pfm").at(0, 23));
    EXPECT_EQ(image("0002.png").at(0, 23), image("0000.png").at(0, 23)) << "the noise stands still";
}

TEST_F(Batch, PlaysAGltfAnimationAtTheFrameRate) {
    GltfWriter model;
    model.triangle()
        .mesh()
        .node()
        .floats("SCALAR", {0.0F, 0.5F})
        .floats("VEC3", {0, 0, 0, 0, 0, 2});
    model.add("animations", "'samplers':[{'input':1,'output':2}],"
                            "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]");
    write("a.glb", model.glb());
    EXPECT_EQ(render("a.glb --frames all --fps 4 --eye 0.3,0.3,5 --look-at 0.3,0.3,0 --aov depth "
                     "-o '{frame}.exr'"),
              3);
    EXPECT_NEAR(image("0001.exr", "depth").at(16, 12), 4.0, 1e-4);
    EXPECT_NEAR(image("0002.exr", "depth").at(16, 12), 3.0, 1e-4);

    write("late.json", R"({"version": 1, "assets": [{"file": "a.glb", "time": 0.25}]})");
    render("late.json --frames 2 --fps 8 --eye 0.3,0.3,5 --look-at 0.3,0.3,0 --aov depth -o "
           "'late{frame}.exr'");
    EXPECT_NEAR(image("late0001.exr", "depth").at(16, 12), 3.5, 1e-4);
}

TEST_F(Batch, FollowsAGltfsAnimatedCamera) {
    GltfWriter model;
    model.triangle()
        .mesh()
        .node("'camera':0")
        .node()
        .floats("SCALAR", {0.0F, 1.0F})
        .floats("VEC3", {0.3F, 0.3F, 5, 0.3F, 0.3F, 3});
    model.add("cameras", "'type':'perspective','perspective':{'yfov':0.7,'znear':0.1}");
    model.add("animations", "'samplers':[{'input':1,'output':2}],"
                            "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]");
    write("a.glb", model.glb());
    EXPECT_EQ(render("a.glb --frames all --fps 1 --aov depth -o '{frame}.exr'"), 2);
    EXPECT_NEAR(image("0001.exr", "depth").at(16, 12), 3.0, 1e-4);
}

TEST_F(Batch, ASequenceKeepsTheGroundThatItsSceneChose) {
    write("a.json",
          R"({"version": 1, "assets": [{"file": "cube.vox"}], "ground": {"height": 0.5}})");
    const std::string view = "a.json --eye 0,4,6 --look-at 0,0,0 --aov depth ";
    render(view + "--turntable 2 -o '{angle}.exr'");
    succeed(small("render " + view + "-o still.exr"));
    EXPECT_EQ(image("0000.exr", "depth").values, image("still.exr", "depth").values);
}

TEST_F(Batch, PlaysATimelineAsRenderDoes) {
    write("a.json",
          R"({"version": 1, "assets": [{"file": "cube.vox"}], "timeline": {"frame_rate": 2,
        "camera": [{"time": 0, "eye": [0, 2, 8], "look_at": [0, 0, 0]},
                   {"time": 1, "eye": [5, 2, 6], "look_at": [0, 0, 0]}],
        "edits": [{"time": 1, "type": "erase", "min": [0, 0, 0], "max": [1, 1, 1]}]}})");
    EXPECT_EQ(render("a.json --frames all -o '{frame}.pfm'"), 3);
    succeed(small("render a.json --frames 3 -o last.pfm"));
    EXPECT_LT(rel_mse(image("0002.pfm"), image("last.pfm")), 1e-8);
    EXPECT_GT(rel_mse(image("0001.pfm"), image("last.pfm")), 1e-3);
}

TEST_F(Batch, ShardsTogetherWriteWhatOneWorkerDoes) {
    write_box("box.vox", {1, 2, 3});
    const std::string work = "cube.vox box.vox --orbit 4 --masks ";
    EXPECT_EQ(render(work + "-o one"), 8);
    std::vector<int> counts;
    for (const int shard : {2, 0, 1}) {
        counts.push_back(render(fmt::format("{} -o three --shard {}/3", work, shard)));
    }
    EXPECT_THAT(counts, ElementsAre(3, 2, 3));
    EXPECT_EQ(files("three"), files("one"));
    for (const std::string& file : files("one")) {
        EXPECT_TRUE(contents("three/" + file) == contents("one/" + file)) << file;
    }
    succeed(small("batch cube.vox -o none --shard 0/2"), no_driver);
}

glm::dvec4 times(const json& rows, const glm::dvec4& point) {
    glm::dvec4 result(0.0);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < 4; ++column) {
            result[static_cast<int>(row)] += rows.at(row).at(column).get<double>() * point[column];
        }
    }
    return result;
}

TEST_F(Batch, CameraMatricesAgreeWithTheDepthsOfThePicture) {
    write("jobs.jsonl",
          R"({"camera": {"eye": [3, 4, 7], "look_at": [0.5, 0, 0], "up": [1, 2, 0], "fov": 40}})"
          "\n"
          R"({"camera": {"eye": [3, 4, 7], "look_at": [0, 0.5, 0], "height": 5}})"
          "\n"
          R"({"camera": {"eye": [0.7, 6, 0.5], "look_at": [0.7, 0, 0.5]}})");
    EXPECT_EQ(render("cube.vox --jobs jobs.jsonl --aov depth -o '{name}.exr'"), 3);
    for (const std::string file : {"000001.exr", "000002.exr", "000003.exr"}) {
        const json record = read(file + ".json");
        const json& to_pixel = record.at("pixel_from_camera");
        const Image depth = image(file, "depth");
        const Image instance = image(file, "instance");
        ASSERT_GT(std::ranges::count(instance.values, 0.0F), 50);
        for (std::uint32_t index = 0; index < depth.pixel_count(); ++index) {
            if (instance.values[index] == no_id) {
                continue;
            }
            const std::uint32_t row = index / depth.width;
            const glm::dvec2 pixel((index % depth.width) + 0.5, row + 0.5);
            const glm::dvec4 on_axis = times(to_pixel, {0.0, 0.0, depth.values[index], 1.0});
            const glm::dvec2 aside =
                ((pixel * on_axis.z) - glm::dvec2(on_axis)) / to_pixel.at(0).at(0).get<double>();
            const glm::dvec4 world =
                times(record.at("world_from_camera"), {aside, depth.values[index], 1.0});
            const glm::dvec4 size = glm::abs(world);
            ASSERT_NEAR(std::max({size.x, size.y, size.z}), 1.0, 1e-4)
                << "on the cube, in " << file;
            ASSERT_NEAR(times(record.at("camera_from_world"), world).x, aside.x, 1e-9);
        }
    }
}

TEST_F(Batch, MasksComeWithTheNamesOfTheirIds) {
    write_box("box.vox", {2, 2, 2});
    write("pair.json", R"({"version": 1, "assets": [
        {"file": "cube.vox", "name": "left \"é\"", "translation": [-2, 0, 0]},
        {"file": "box.vox", "name": "right", "translation": [2, 0, 0]}]})");
    write("jobs.jsonl",
          R"({"scene": "pair.json", "eye": [0, 0, 12], "look_at": [0, 0, 0], "output": "a.png"})");
    EXPECT_EQ(render("--jobs - -o out <jobs.jsonl"), 1);
    const json record = read("out/a.png.json");
    const auto name_at = [&](const std::string& mask, std::uint32_t x) {
        const float id = image(fmt::format("out/a.{}.pfm", mask)).at(x, 12);
        return record.at(mask + "s").at(fmt::format("{}", id)).get<std::string>();
    };
    EXPECT_THAT(name_at("instance", 9), HasSubstr("left \"é\""));
    EXPECT_THAT(name_at("instance", 22), HasSubstr("right"));
    EXPECT_EQ(name_at("material", 22), "7");
}

TEST_F(Batch, EachLineHasItsOwnSettingsAndABadOneSpoilsNoOther) {
    write(
        "jobs.jsonl",
        R"({"seed": 3.0, "aov": [], "size": [20, 10], "sun": {"direction": [0, 1, 1]}, "output": "a.pfm"}
{"sede": 3}

{"seed": -1}
{"seed":
{"output": "./a.pfm"}
{"lights": [{"type": "candle"}]}
{"lights": {"sun": "none", "sky": [1, 2, 3]}, "ground": false, "output": "b.pfm"}
{"lights": [{"type": "point", "position": [0, 0, 3], "intensity": 4}], "sky": "none", "materials": "white", "bounces": 1, "eye": [0, 0, 5], "look_at": [0, 0, 0], "output": "c.pfm"}
)");
    const Outcome outcome = run(small("batch cube.vox --jobs jobs.jsonl"));
    EXPECT_EQ(outcome.status, 2);
    for (const char* message :
         {"line 2: sede: unknown key", "line 4: --seed: '-1'", "line 5: parse error",
          "line 6: ./a.pfm is the output of jobs.jsonl, line 1", "line 7: there is no output",
          "3 rendered"}) {
        EXPECT_THAT(outcome.messages, HasSubstr(message));
    }
    succeed(small("render cube.vox") + " --seed 3 --size 20x10 --sun 0,1,1 -o same.pfm");
    EXPECT_TRUE(contents("a.pfm") == contents("same.pfm"));
    EXPECT_FLOAT_EQ(image("b.pfm").at(0, 0, 2), 3.0F);
    EXPECT_NEAR(image("c.pfm").at(16, 12), 4.0 / (2.0 * 2.0) / 3.1416, 0.005);
    EXPECT_THAT(run("batch --jobs jobs.jsonl -o out --shard 5/8", no_driver).messages,
                HasSubstr("line 7: lights[0].type"));
}

} // namespace
} // namespace luxel::testing
