#include "cli/program.hpp"
#include "support/files.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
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

} // namespace
} // namespace luxel::testing
