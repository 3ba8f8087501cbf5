#include "cli/program.hpp"
#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"
#include "support/files.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::Lt;

class Oidn : public Program {
protected:
    /// Puts a shell script in the program's place, and returns the setting of PATH that finds it.
    [[nodiscard]] std::string stand_in(std::string_view commands) const {
        const auto script = folder_.write(
            "oidnDenoise",
            fmt::format("#!/bin/sh\n[ \"$1\" = --list_devices ] && exit\n{}\n", commands));
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
        return fmt::format("PATH='{}':\"$PATH\"", folder_.path().string());
    }

private:
    ScratchFolder folder_;
};

TEST_F(Oidn, IsGivenThePictureAndSmoothGuidesAndItsAnswerIsWritten) {
    // It answers with the albedo.
    const std::string path = stand_in(R"(cp "$2" given.pfm; cp "$6" normal.pfm; cp "$4" "${10}")");
    succeed(on_cube("render", "-o plain.pfm --aov albedo"));
    succeed(on_cube("render", "--denoise oidn -o a.pfm"), path);
    EXPECT_EQ(contents("given.pfm"), contents("plain.pfm"));
    EXPECT_FLOAT_EQ(image("normal.pfm").at(16, 12, 2), 1.0F);

    const float albedo = image("plain.albedo.pfm").at(16, 12, 0);
    const Image answer = image("a.pfm");
    EXPECT_NEAR(answer.at(16, 12, 0), albedo, 1e-6);
    std::vector<float> row;
    for (std::uint32_t x = 0; x < answer.width; ++x) {
        row.push_back(answer.at(x, 12, 0));
    }
    EXPECT_THAT(row, Contains(AllOf(Gt(0.05F * albedo), Lt(0.95F * albedo))))
        << "at the cube's edge";

    succeed(on_cube("render", "--denoise oidn --exposure 0 -o a.png"), path);
    EXPECT_EQ(image("a.png").at(0, 0, 2), 0.0F) << "the sky has no albedo";
}

TEST_F(Oidn, WhenMissingIsNamedBeforeAnyWork) {
    expect_refusal(2, "render cube.vox --denoise oidn -o a.png", "openimagedenoise",
                   fmt::format("PATH=nowhere {}", no_driver));
    expect_refusal(2, "render cube.vox --denoise oidn --mode realtime -o a.png", "reference",
                   no_driver);
}

TEST_F(Oidn, WhenItFailsTheNoisyPictureIsNotLost) {
    succeed(on_cube("render", "-o plain.pfm"));
    const Outcome outcome = run(on_cube("render", "--denoise oidn -o a.pfm"),
                                stand_in("echo loading; echo out of memory >&2; exit 1"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.messages, HasSubstr("oidnDenoise failed: out of memory"));
    EXPECT_FALSE(files().contains("a.pfm"));
    EXPECT_EQ(contents("a.noisy.pfm"), contents("plain.pfm"));

    write("a.noisy.pfm", "another's");
    EXPECT_THAT(run(on_cube("render", "--denoise oidn -o a.pfm"), stand_in("kill -9 $$")).messages,
                AllOf(HasSubstr("signal 9"), HasSubstr("is in a.noisy-2.pfm")));
    EXPECT_EQ(contents("a.noisy.pfm"), "another's");
}

using TimeLimit = Program;

TEST_F(TimeLimit, EndsWithThePictureOfTheSamplesSoFar) {
    succeed(on_cube("render", "--spp 4000000000 --time-limit 0.2 -o a.pfm --report a.json"));
    const std::uint32_t samples = parse_json(contents("a.json")).at("spp");
    ASSERT_LT(samples, 4'000'000'000U);
    succeed(on_cube("render", fmt::format("--spp {} -o b.pfm", samples)));
    EXPECT_EQ(contents("a.pfm"), contents("b.pfm"));

    expect_refusal(2, "render cube.vox --time-limit 0 -o c.png", "--time-limit", no_driver);
    expect_refusal(2, "render cube.vox --time-limit 1 --mode realtime -o c.png", "--frames",
                   no_driver);
}

using Still = Program;

TEST_F(Still, ANoiseTargetStopsTheSkySoonerThanTheScene) {
    const std::string options = "--size 96x48 --spp 512 --ground on --aov samples ";
    succeed(on_cube("render", options + "--noise 0.005 -o a.exr"));
    const Image samples = image("a.exr", "samples");
    EXPECT_LT(samples.at(0, 0), std::ranges::max(samples.values));

    write("noisy.json", R"({"version": 1, "render": {"noise": 0.5}})");
    succeed(on_cube("render noisy.json", options + "--spp 70 --noise off -o b.exr"));
    EXPECT_THAT(image("b.exr", "samples").values, Each(70.0F));
}

TEST_F(Still, TheNativeDenoiserComesCloserToTheConvergedPicture) {
    const std::string options = "--ground on --look-at 0,-1,0 --eye 2,2,5 --size 64x48 ";
    succeed(on_cube("render", options + "--spp 256 --seed 1 -o converged.exr"));
    succeed(on_cube("render", options + "--denoise native --aov noisy -o a.exr"));
    const Image converged = image("converged.exr");
    EXPECT_LT(rel_mse(image("a.exr"), converged), rel_mse(image("a.exr", "noisy"), converged));
}

TEST_F(Still, ATransparentBackgroundHasNoGroundAndAShadowCatcherOnlyItsShadow) {
    // From straight above, with the shadow towards the right.
    const std::string view = "render cube.vox --voxel-size 1 --eye 0,12,0 --look-at 0,0,0 --fov 50 "
                             "--size 33x33 --spp 16 --sun -1,1,0 --sky none ";
    const auto alpha = [&](const std::string& file) {
        const std::vector<ImageLayer> layers = read_exr(path(file)).layers;
        const auto found = std::ranges::find(layers, "A", &ImageLayer::channel_names);
        return found == layers.end() ? Image(33, 33, 1) : found->image;
    };
    succeed(view + "--background transparent -o a.exr");
    EXPECT_EQ(alpha("a.exr").at(16, 16), 1.0F);
    EXPECT_EQ(alpha("a.exr").at(21, 16), 0.0F);

    succeed(view + "--background shadow-catcher -o b.exr");
    EXPECT_EQ(alpha("b.exr").at(16, 16), 1.0F);
    EXPECT_GT(alpha("b.exr").at(21, 16), 0.8F);
    EXPECT_LT(alpha("b.exr").at(8, 16), 0.05F);

    succeed(view + "--background transparent -o a.png");
    constexpr std::size_t colour_type = 25;
    constexpr char with_alpha = 6;
    EXPECT_EQ(contents("a.png").at(colour_type), with_alpha);
    expect_refusal(2, view + "--background transparent -o a.pfm", "--aov alpha", no_driver);
}

TEST_F(Still, ParallelRaysShowACubesFacesAtTheirTrueSizes) {
    const auto pixels_facing = [&](int axis) {
        const Image normals = image("a.exr", "normal");
        int count = 0;
        for (std::size_t pixel = 0; pixel < normals.pixel_count(); ++pixel) {
            count += normals.values[(3 * pixel) + axis] == 1.0F ? 1 : 0;
        }
        return count;
    };
    const std::string cube =
        "render cube.vox --voxel-size 1 --ground off --size 96x96 --spp 1 --aov normal -o a.exr ";
    succeed(cube + "--eye 0,0,3 --look-at 0,0,0 --view-height 4");
    EXPECT_EQ(pixels_facing(2), 48 * 48);

    // The cube's outline is then 4 sqrt(2/3) m high, and fills 0.9 of the picture.
    succeed(cube + "--projection isometric");
    const double metre = 0.9 * 96 / (4.0 * std::sqrt(2.0 / 3.0));
    const double face = 4.0 / std::sqrt(3.0) * metre * metre;
    for (const int axis : {0, 1, 2}) {
        EXPECT_NEAR(pixels_facing(axis), face, 0.03 * face) << axis;
    }
}

TEST_F(Still, APictureLargerThanTheBudgetIsRenderedInBands) {
    const std::string options = "--size 1536x1024 --spp 1 --bounces 1 --report a.json ";
    succeed(on_cube("render", options + "-o whole.pfm"));
    succeed(on_cube("render", options + "-o bands.pfm --budget 16MB"));
    EXPECT_LT(parse_json(contents("a.json")).at("memory").at("peak"), contents("bands.pfm").size());
    EXPECT_TRUE(contents("bands.pfm") == contents("whole.pfm"));
}

} // namespace
} // namespace luxel::testing
