#include "cli/program.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/renderer.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <numbers>

namespace luxel::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Not;
using Render = Program;

std::vector<float> pixel(const Image& image, std::uint32_t x, std::uint32_t y) {
    const auto values = std::span(image.values).subspan((y * image.width + x) * image.channels);
    return {values.begin(), values.begin() + image.channels};
}

std::vector<float> middle(const Image& image) {
    return pixel(image, image.width / 2, image.height / 2);
}

auto near(double value) {
    return FloatNear(static_cast<float>(value), 1e-4F);
}

TEST_F(Render, LinearFilesHoldUnscaledLight) {
    const std::string light = "--materials white --bounces 1 --sky none --sun -3,0,4 "
                              "--sun-irradiance 10 --sun-radius 0 --exposure 3";
    succeed(on_cube("render", light + " -o a.pfm"));
    succeed(on_cube("render", light + " -o a.EXR"));
    const auto sunlit = near(10.0 * 0.8 / std::numbers::pi);
    EXPECT_THAT(middle(image("a.pfm")), ElementsAre(sunlit, sunlit, sunlit));
    EXPECT_THAT(pixel(image("a.pfm"), 0, 0), ElementsAre(0, 0, 0));
    EXPECT_EQ(image("a.EXR").values, image("a.pfm").values);
}

TEST_F(Render, AovsAreFilesBesideAPngAndLayersOfAnExr) {
    const std::string options = "--aov normal,depth --aov material,sky --sun none --sky 1,2,3";
    succeed(on_cube("render", options + " -o a.png"));
    succeed(on_cube("render", options + " -o b.exr"));
    EXPECT_THAT(files(), ElementsAre("a.depth.pfm", "a.material.pfm", "a.normal.pfm", "a.png",
                                     "a.sky.pfm", "b.exr", "cube.vox"));
    EXPECT_THAT(middle(image("a.depth.pfm")), ElementsAre(near(4.0)));
    EXPECT_THAT(middle(image("a.normal.pfm")), ElementsAre(0, 0, 1));
    EXPECT_THAT(middle(image("a.material.pfm")), ElementsAre(7));
    EXPECT_THAT(pixel(image("a.material.pfm"), 0, 0), ElementsAre(no_id));
    EXPECT_GT(middle(image("a.sky.pfm"))[0], 0.0F);
    EXPECT_THAT(pixel(image("b.exr"), 0, 0), ElementsAre(near(1), near(2), near(3)));
    for (const std::string layer : {"normal", "depth", "material", "sky"}) {
        EXPECT_EQ(image("b.exr", layer).values, image("a." + layer + ".pfm").values) << layer;
    }
}

TEST_F(Render, ExposureIsAutomaticUnlessGiven) {
    succeed(on_cube("render", "--sun none --sky 1,1,1 -o dim.png"));
    succeed(on_cube("render", "--sun none --sky 1024,1024,1024 -o bright.png"));
    EXPECT_NEAR(bias(image("bright.png"), image("dim.png")), 0.0, 0.01);

    succeed(on_cube("render", "--sun none --sky 1,1,1 --exposure -6 -o dark.png"));
    succeed(on_cube("render", "--sun none --sky 1,1,1 --exposure -6 --tone-map agx -o agx.png"));
    EXPECT_LT(bias(image("dark.png"), image("dim.png")), -0.8);
    EXPECT_NE(contents("agx.png"), contents("dark.png"));
}

TEST_F(Render, TheSameOptionsGiveTheSameBitsAndOthersDoNot) {
    const auto picture = [&](const std::string& options) {
        succeed(on_cube("render", "--ground on -o a.pfm " + options));
        return contents("a.pfm");
    };
    const std::string plain = picture("");
    EXPECT_TRUE(picture("") == plain);
    for (const char* option : {"--seed 1", "--sampler pcg", "--bounces 1", "--ground off"}) {
        EXPECT_FALSE(picture(option) == plain) << option;
    }
}

TEST_F(Render, AnEyeAloneLooksAtTheScene) {
    succeed("render cube.vox --voxel-size 1 --eye -7,0,0 --size 9x9 --spp 1 --aov normal -o a.exr");
    EXPECT_THAT(middle(image("a.exr", "normal")), ElementsAre(-1, 0, 0));
}

TEST_F(Render, TheReportSaysWhatWasDone) {
    succeed(on_cube("render", "-o a.png --report a.json --tracer compute --budget 256MiB"));
    const nlohmann::json report = parse_json(contents("a.json"));
    EXPECT_NE(report.at("device"), "");
    EXPECT_EQ(report.at("tracer"), "compute");
    EXPECT_EQ(report.at("spp"), 4);
    EXPECT_GT(report.at("rays"), 32 * 24 * 4);
    const nlohmann::json& seconds = report.at("seconds");
    for (const char* step : {"load", "compile", "build", "render"}) {
        EXPECT_GT(seconds.at(step), 0.0) << step;
    }
    EXPECT_GT(seconds.at("first_sample"), seconds.at("compile"));
    EXPECT_GT(report.at("passes").at("reference"), 0.0);
    const nlohmann::json& memory = report.at("memory");
    EXPECT_EQ(memory.at("budget"), 256 << 20);
    EXPECT_GT(memory.at("geometry"), 0);
    EXPECT_GT(memory.at("peak"), memory.at("geometry"));
}

TEST_F(Render, TheStreetNeedsNoFileAndPipelinesAreCached) {
    const Outcome outcome =
        run("render -o a.png --size 48x27 --spp 2", "XDG_CACHE_HOME=\"$PWD/cache\"");
    ASSERT_EQ(outcome.status, 0) << outcome.messages;
    EXPECT_EQ(outcome.output, "");
    EXPECT_THAT(outcome.messages, Not(HasSubstr("\r"))) << "a progress bar needs a terminal";
    EXPECT_EQ(image("a.png").width, 48U);
    EXPECT_GT(std::ranges::max(image("a.png").values), 0.2F);
    EXPECT_THAT(files(), Contains("cache"));
}

TEST_F(Render, SaysSoOnlyWhenItFallsBackToTheCpuUnasked) {
    const Outcome unasked = run(on_cube("render", "-o a.pfm --report a.json"));
    const nlohmann::json devices = parse_json(succeed("devices --json"));
    const nlohmann::json name = parse_json(contents("a.json")).at("device");
    const auto used = std::ranges::find(devices, name,
                                        [](const nlohmann::json& each) { return each.at("name"); });
    ASSERT_NE(used, devices.end());
    EXPECT_EQ(unasked.messages.find("on the CPU") != std::string::npos, used->at("kind") == "cpu");

    const Outcome asked = run(on_cube("render", "-o a.pfm --device " + used->at("index").dump()));
    EXPECT_EQ(asked.status, 0);
    EXPECT_THAT(asked.messages, Not(HasSubstr("on the CPU")));
}

} // namespace
} // namespace luxel::testing
