#include "cli/program.hpp"
#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <future>

namespace luxel::testing {
namespace {

using ::testing::Contains;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pointwise;

/// The whole number that follows `words`.
std::uint32_t number_after(const std::string& text, std::string_view words) {
    const std::size_t start = text.find(words);
    EXPECT_NE(start, std::string::npos) << text;
    return static_cast<std::uint32_t>(std::stoul(text.substr(start + words.size())));
}

class Parts : public Program {
protected:
    [[nodiscard]] static std::string render(std::string_view options) {
        return on_cube("render", fmt::format("--ground on --spp 11 {}", options));
    }
};

TEST_F(Parts, MergeIntoTheSingleRunsPicture) {
    const std::string layers = "--background shadow-catcher --aov material,samples,noisy ";
    for (const int part : {0, 1, 2}) {
        succeed(
            render(fmt::format("{}--tone-map agx --shard {}/3 -o part{}.exr", layers, part, part)));
    }
    succeed(render(layers + "-o single.exr"));
    succeed("merge part2.exr part0.exr part1.exr -o merged.exr", no_driver);

    const LayeredImage single = read_exr(path("single.exr"));
    const LayeredImage merged = read_exr(path("merged.exr"));
    ASSERT_EQ(merged.layers.size(), 5U);
    for (std::size_t layer = 0; layer < merged.layers.size(); ++layer) {
        EXPECT_THAT(merged.layers[layer].image.values,
                    Pointwise(FloatNear(1e-5F), single.layers.at(layer).image.values))
            << merged.layers[layer].name << merged.layers[layer].channel_names;
    }
    EXPECT_GT(rel_mse(image("part0.exr"), image("single.exr")), 1e-4);

    succeed(render(layers + "--tone-map agx -o single.png"));
    succeed("merge part?.exr -o merged.png");
    EXPECT_THAT(image("merged.png").values,
                Pointwise(FloatNear(0.01F), image("single.png").values));
    EXPECT_EQ(contents("merged.material.pfm"), contents("single.material.pfm"));
}

TEST_F(Parts, ThatAreMissingDoubledOrMismatchedAreRefused) {
    succeed(render("--shard 0/2 -o a.exr"));
    write("copy.exr", contents("a.exr"));
    write("cut.exr", contents("a.exr").substr(0, 700));
    write("plain.exr", encode_exr(std::array{ImageLayer{.image = Image(32, 24, 3)}}));
    expect_refusal(2, "merge a.exr -o m.exr", "missing 1 of the 2 parts: 1");
    expect_refusal(2, "merge a.exr copy.exr -o m.exr", "copy.exr: part 0/2 is doubled");
    expect_refusal(2, "merge a.exr cut.exr -o m.exr", "cut.exr");
    expect_refusal(2, "merge a.exr plain.exr -o m.exr", "plain.exr: it is no part");
    expect_refusal(2, "merge a.exr copy.exr -o a.exr", "also an input");

    const auto expect_mismatch = [&](std::string_view options, std::string_view cause) {
        succeed(render(fmt::format("--shard 1/2 -o b.exr {}", options)));
        expect_refusal(2, "merge a.exr b.exr -o m.exr", cause);
    };
    expect_mismatch("--shard 1/3", "one of 3 parts");
    expect_mismatch("--spp 12", "12 spp");
    expect_mismatch("--aov depth", "other layers");
    expect_mismatch("--seed 1", "other settings");
    std::string cube = contents("cube.vox");
    cube.back() = 8;
    write("cube.vox", cube);
    expect_mismatch("", "another scene");
}

TEST_F(Parts, NeedAFixedCountOfPlainSamples) {
    const auto expect_no_part = [&](std::string_view options, std::string_view cause) {
        expect_refusal(2, fmt::format("render cube.vox --shard 0/2 -o a.exr {}", options), cause,
                       no_driver);
    };
    write("adaptive.json", R"({"version": 1, "render": {"noise": 0.1}})");
    expect_no_part("--noise 0.1", "adaptive");
    expect_no_part("adaptive.json", "adaptive");
    expect_no_part("--time-limit 5", "--time-limit");
    expect_no_part("--denoise native", "--denoise none");
    expect_no_part("--mode realtime", "reference");
    expect_no_part("-o a.png", ".exr");
    EXPECT_THAT(run(render("--shard 0/12 -o a.exr")).messages,
                HasSubstr("11 spp cannot be shared"));
}

class Resuming : public Program {
protected:
    [[nodiscard]] static std::string endless(std::string_view command) {
        return on_cube(command, "--ground on --spp 4000000000 --checkpoint 0.01 -o a.pfm");
    }

    void expect_unbroken_picture(std::string_view command, std::uint32_t held) const {
        EXPECT_THAT(files(), Not(Contains("a.pfm")));
        const std::string options = fmt::format("--ground on --spp {} ", held + 3);
        const Outcome resumed = run(on_cube(command, options + "--resume -o a.pfm"));
        EXPECT_EQ(resumed.status, 0);
        EXPECT_EQ(number_after(resumed.messages, "a.pfm.checkpoint at "), held);
        EXPECT_THAT(files(), Not(Contains("a.pfm.checkpoint")));

        const Outcome unbroken = run(on_cube("render", options + "--resume -o b.pfm"));
        EXPECT_THAT(unbroken.messages, HasSubstr("starts from the beginning"));
        EXPECT_TRUE(contents("a.pfm") == contents("b.pfm"));
    }
};

TEST_F(Resuming, AfterCtrlCLosesNoSample) {
    const Outcome stopped = interrupt(endless("render"), "INT", "a.pfm.checkpoint");
    EXPECT_EQ(stopped.status, signalled + SIGINT);
    EXPECT_THAT(stopped.messages, HasSubstr("--resume"));
    expect_unbroken_picture("render", number_after(stopped.messages, "stopped at "));
}

TEST_F(Resuming, AfterAKillStartsFromTheLastCheckpointWhichOtherRunsLeaveAlone) {
    EXPECT_EQ(interrupt(endless("render"), "KILL", "a.pfm.checkpoint").status, signalled + SIGKILL);
    const std::string kept = contents("a.pfm.checkpoint");

    const Outcome other = run(endless("render") + " --resume --seed 1");
    EXPECT_EQ(other.status, 2);
    EXPECT_THAT(other.messages, HasSubstr("a.pfm.checkpoint"));
    EXPECT_THAT(run(on_cube("render", "-o a.pfm")).messages, HasSubstr("--resume would"));
    std::filesystem::remove(path("a.pfm"));
    const Outcome fewer = run(endless("render") + " --resume --spp 1");
    EXPECT_TRUE(contents("a.pfm.checkpoint") == kept);

    expect_unbroken_picture("render", number_after(fewer.messages, "it holds "));
}

TEST_F(Resuming, AfterAHangUpLosesNoSample) {
    const Outcome stopped = interrupt(endless("render"), "HUP", "a.pfm.checkpoint");
    EXPECT_EQ(stopped.status, signalled + SIGHUP);
    EXPECT_EQ(number_after(stopped.messages, "goes on from the "),
              number_after(stopped.messages, "stopped at "));
}

TEST_F(Resuming, ThatIsForgottenCostsNoCheckpoint) {
    write("a.pfm.checkpoint", "ten hours");
    EXPECT_THAT(interrupt(endless("render"), "INT", "a.pfm-2.checkpoint").messages,
                HasSubstr("is now a.pfm-2.checkpoint"));
    EXPECT_EQ(contents("a.pfm-2.checkpoint"), "ten hours");
}

TEST_F(Resuming, InSlicesOfTimeKeepsTheCheckpoint) {
    const std::string slice = endless("render") + " --resume --time-limit 0.1";
    succeed(slice);
    EXPECT_THAT(run(slice).messages, ::testing::Not(HasSubstr("from the beginning")));
}

TEST_F(Resuming, ABatchGoesOnWithinItsPicture) {
    const Outcome stopped = interrupt(endless("batch"), "TERM", "a.pfm.checkpoint");
    EXPECT_EQ(stopped.status, signalled + SIGTERM);
    expect_unbroken_picture("batch", number_after(stopped.messages, "stopped at "));
}

using Progress = Program;

TEST_F(Progress, OfABatchOnATerminalHasTheTimeLeft) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    ASSERT_EQ(unlockpt(terminal), 0);
    std::future<std::string> screen = std::async(std::launch::async, [&] {
        std::string text;
        for (char letter = 0; read(terminal, &letter, 1) == 1;) {
            text += letter;
            if (text.ends_with(" left")) {
                write("seen", "");
            }
        }
        return text;
    });
    const std::string batch = on_cube("batch", "--ground on --spp 4000000000 -o out 2>");
    EXPECT_EQ(interrupt(batch + ptsname(terminal), "INT", "seen").status, signalled + SIGINT);
    EXPECT_THAT(screen.get(), ::testing::ContainsRegex(R"(picture 1 \[ +\] 0%, [0-9]+ .* left)"));
    close(terminal);
}

using View = Program;

TEST_F(View, StartsTheViewerBesideTheProgramWithTheSameArguments) {
    std::filesystem::copy_file(program_file(), path("luxel"));
    const auto view = [&] {
        const std::string line =
            fmt::format("cd '{}' && ./luxel view 'a b.vox' --help >out 2>&1", path(".").string());
        return WEXITSTATUS(std::system(line.c_str()));
    };
    EXPECT_EQ(view(), 2);
    EXPECT_THAT(contents("out"), HasSubstr("luxel-view: cannot start the viewer"));

    write("luxel-view", "#!/bin/sh\nprintf '[%s]' \"$@\"; exit 7\n");
    std::filesystem::permissions(path("luxel-view"), std::filesystem::perms::owner_all);
    EXPECT_EQ(view(), 7);
    EXPECT_EQ(contents("out"), "[a b.vox][--help]");
}

} // namespace
} // namespace luxel::testing
