#include "cli/program.hpp"
#include "disk/variables.hpp"
#include "luxel/image_file.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <functional>
#include <map>
#include <set>
#include <string>

namespace luxel::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Files = std::map<std::string, std::string>;

constexpr std::string_view like_nfs = "BAD_DISK_PLAIN=1";

bool is_hidden(const Files::value_type& file) {
    return file.first.starts_with('.');
}

/// The disk that fails is the folder "out".
class BadDisk : public Program {
protected:
    using Check = std::function<void(const Outcome&, const std::string& call)>;

    BadDisk() { restore({}); }

    [[nodiscard]] std::string with(std::string_view variables) const {
        return on_bad_disk(path("out")) + std::string(variables);
    }

    [[nodiscard]] static std::string small(std::string_view command, std::string_view options) {
        return fmt::format("{} cube.vox --size 8x6 --spp 2 --device 0 {}", command, options);
    }

    [[nodiscard]] Files on_disk() const {
        Files found;
        for (const std::string& name : files("out")) {
            // Its times differ from run to run.
            const std::string bytes = contents("out/" + name);
            found[name] = name == "report" && bytes.ends_with("\n}\n") ? "whole" : bytes;
        }
        return found;
    }

    void restore(const Files& before) const {
        fs::remove_all(path("out"));
        fs::create_directory(path("out"));
        for (const auto& [name, bytes] : before) {
            write("out/" + name, bytes);
        }
    }

    /// Runs the command with the fault at each call in turn, from the same files, and at last
    /// without.
    void at_each_call(const std::string& arguments, const std::string& fault,
                      std::string_view system, const Check& check) const {
        const Files before = on_disk();
        for (int count = 0; !HasFailure(); count += stride) {
            write("call", "");
            const Outcome outcome =
                run(arguments + "; exit $?",
                    with(fmt::format("{} BAD_DISK_LOG=call BAD_DISK_FAULT={} BAD_DISK_AFTER={}",
                                     system, fault, count)));
            const std::string call = contents("call");
            SCOPED_TRACE(fmt::format("{} {}: {} at call {}, {}: {}", system, arguments, fault,
                                     count, call, outcome.messages));
            if (!call.empty()) {
                check(outcome, call);
            }
            restore(before);
            if (call.empty()) {
                EXPECT_GT(count, 2);
                return;
            }
        }
    }

    /// What the command leaves when nothing fails.
    [[nodiscard]] Files result_of(const std::string& arguments) const {
        const Files before = on_disk();
        succeed(arguments, with(""));
        Files after = on_disk();
        restore(before);
        EXPECT_NE(after, before);
        return after;
    }

    void expect_whole_files(const Files& before, const Files& after) const {
        const Files now = on_disk();
        for (const auto& [name, bytes] : after) {
            const bool is_old = now.contains(name) == before.contains(name) &&
                                (!now.contains(name) || now.at(name) == before.at(name));
            EXPECT_TRUE(is_old || (now.contains(name) && now.at(name) == bytes)) << name;
        }
    }

    void expect_all_or_nothing(const std::string& arguments, const std::string& fault,
                               std::string_view system = {}) const {
        const Files before = on_disk();
        const Files after = result_of(arguments);
        at_each_call(
            arguments, fault, system, [&](const Outcome& outcome, const std::string& call) {
                if (outcome.status == 0) {
                    EXPECT_THAT(call, AnyOf("open", "close", "fsync")) << "these have a way round";
                    EXPECT_TRUE(on_disk() == after);
                    return;
                }
                EXPECT_EQ(outcome.status, 2);
                EXPECT_THAT(outcome.messages, AllOf(HasSubstr("error: out/"),
                                                    HasSubstr("No space left on device; free")));
                EXPECT_EQ(std::ranges::count(outcome.messages, '\n'), 1);
                if (system == like_nfs && call == "rename") {
                    expect_whole_files(before, after);
                    EXPECT_TRUE(std::ranges::none_of(on_disk(), is_hidden));
                } else {
                    EXPECT_TRUE(on_disk() == before);
                }
            });
    }

    void expect_to_outlast_kills(const std::string& arguments, std::string_view system) const {
        const Files before = on_disk();
        const Files after = result_of(arguments);
        const auto check = [&](const Outcome& outcome, const std::string& call) {
            EXPECT_EQ(outcome.status, signalled + SIGKILL);
            expect_whole_files(before, after);
            if (system != like_nfs && (call == "write" || call == "fsync")) {
                EXPECT_TRUE(on_disk() == before || on_disk() == after);
            }
            if (std::ranges::any_of(on_disk(), is_hidden)) {
                for (const std::string& name : files("out")) {
                    fs::last_write_time(path("out/" + name),
                                        fs::file_time_type::clock::now() - std::chrono::minutes(2));
                }
                succeed(arguments, with(system));
                EXPECT_TRUE(on_disk() == after) << "a later run clears up";
            }
        };
        at_each_call(arguments, std::to_string(SIGKILL), system, check);
    }

    void expect_to_outlast_all(const std::string& arguments) const {
        for (const std::string_view system : {std::string_view(), like_nfs}) {
            expect_all_or_nothing(arguments, "full", system);
            expect_to_outlast_kills(arguments, system);
        }
    }

    /// It samples until it is stopped.
    [[nodiscard]] static std::string endless(std::string_view options = {}) {
        return small("render",
                     fmt::format("--spp 4000000000 --checkpoint 1e-6 -o out/a.pfm {}", options));
    }

    int stride = 1;
};

TEST_F(BadDisk, AMergeWritesAllItsFilesOrNone) {
    succeed(small("render", "--aov depth,normal --shard 0/1 -o part.exr"));
    restore({{"a.pfm", "old"}, {"a.normal.pfm", "old"}, {"a.exr", "old"}});
    expect_to_outlast_all("merge part.exr -o out/a.pfm");
    expect_all_or_nothing("merge part.exr -o out/a.exr", "once");

    const Files after = result_of("merge part.exr -o out/a.pfm");
    const Files before = on_disk();
    at_each_call("merge part.exr -o out/a.pfm", std::to_string(SIGTERM), {},
                 [&](const Outcome& outcome, const std::string&) {
                     EXPECT_EQ(outcome.status, signalled + SIGTERM);
                     EXPECT_TRUE(on_disk() == before || on_disk() == after);
                 });
}

TEST_F(BadDisk, ADifferencePictureAppearsWholeOrNotAtAll) {
    write("a.pfm", encode_pfm(Image(4, 2, 3)));
    expect_to_outlast_all("compare a.pfm a.pfm -o out/d.png");
}

TEST_F(BadDisk, ASavedWorldKeepsItsOldFiles) {
    program = program_file().replace_filename("save_world");
    for (const std::string file : {"out/a.json", "out/a.vox"}) {
        succeed(file + " 1");
        expect_to_outlast_all(file + " 2");
    }
    EXPECT_THAT(files("out"), ElementsAre("a.grid0.vox", "a.json", "a.vox"));
}

TEST_F(BadDisk, ARenderKeepsTheOldPictureAndReport) {
    restore({{"a.png", "old"}, {"report", "{\n  \"device\": \"old\"}"}});
    // Each run opens the device.
    stride = 3;
    expect_all_or_nothing(small("render", "-o out/a.png --report out/report"), "full");
}

TEST_F(BadDisk, ThatIsFullIsFoundBeforeTheRender) {
    // The empty file is made, and nothing fits into it.
    expect_refusal(2, "render cube.vox -o out/a.png", "No space left",
                   with(fmt::format("BAD_DISK_FAULT=full BAD_DISK_AFTER=1 {}", no_driver)));
}

TEST_F(BadDisk, ThatFillsDuringALongRenderLosesNeitherItsCheckpointNorItsPicture) {
    fs::create_directory(path("tmp"));
    succeed(endless("--size 128x96 --resume --time-limit 1e-6"));
    fs::remove(path("out/a.pfm"));
    const Files before = on_disk();

    // Four calls check the output.
    const Outcome outcome = run(endless("--size 128x96 --resume --spp 256"),
                                with("TMPDIR=tmp BAD_DISK_FAULT=full BAD_DISK_AFTER=4"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.messages,
                AllOf(HasSubstr("warning: this checkpoint is left out"),
                      HasSubstr("the picture is kept in tmp/"), HasSubstr("--resume goes on")));
    EXPECT_TRUE(on_disk() == before);
    ASSERT_EQ(files("tmp").size(), 1U);
    EXPECT_EQ(image("tmp/" + *files("tmp").begin() + "/a.pfm").width, 128U);
}

TEST_F(BadDisk, ALongRenderWhosePictureFitsNowhereKeepsItsSamples) {
    const Outcome outcome =
        run(on_cube("render", "--spp 1 --checkpoint 1e-6 -o a.pfm --report /dev/full"),
            "TMPDIR=missing");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.messages, HasSubstr("--resume goes on from the 1 spp"));
}

TEST_F(BadDisk, AKillWhileACheckpointIsReplacedLeavesOneToResume) {
    // One call checks the output, and four make the first checkpoint.
    constexpr int first = 5;
    std::set<std::string> calls;
    for (int count = first; count < first + 5; ++count) {
        restore({});
        const Outcome killed =
            run(endless() + "; exit $?",
                with(fmt::format("BAD_DISK_LOG=call BAD_DISK_FAULT=9 BAD_DISK_AFTER={}", count)));
        EXPECT_EQ(killed.status, signalled + SIGKILL);
        calls.insert(contents("call"));
        EXPECT_THAT(run(endless("--resume --time-limit 1e-6")).messages,
                    AllOf(HasSubstr("resuming from"), HasSubstr("wrote")));
    }
    EXPECT_THAT(calls, ElementsAre("fsync", "link", "rename", "write"));
}

TEST_F(BadDisk, ABatchThatFailsOrIsKilledWhileItReplacesAPictureCanGoOn) {
    succeed(small("batch", "-o out"));
    const Files before = on_disk();
    const std::string again = small("batch", "-o out --seed 1");
    const Files after = result_of(again);
    at_each_call(again, std::to_string(SIGKILL), {}, [&](const Outcome&, const std::string&) {
        expect_whole_files(before, after);
        // Without a driver, status 3 shows that it would render.
        EXPECT_EQ(run(again, no_driver).status, 3);
    });

    const Outcome outcome = run(again, with("BAD_DISK_FAULT=full BAD_DISK_AFTER=12"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.messages, AllOf(HasSubstr("No space left"), HasSubstr("1 failed")));
    EXPECT_TRUE(on_disk() == before);
}

TEST_F(BadDisk, ALimitOnTheSizeOfFilesIsAnErrorAndNoSignal) {
    write("a.pfm", encode_pfm(Image(64, 64, 3)));
    expect_refusal(2, "compare a.pfm a.pfm -o out/d.pfm", "File too large", "ulimit -f 8;");
    EXPECT_THAT(files("out"), IsEmpty());
}

using Streams = Program;

/// Descriptor 4 becomes a pipe that nobody reads.
constexpr std::string_view closed_pipe = "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe;";

TEST_F(Streams, AFullOrClosedStandardOutputIsAnError) {
    std::string cameras = R"({"eye": [0, 0, 5], "look_at": [0, 0, 0]})";
    for (int doubling = 0; doubling < 8; ++doubling) {
        cameras += "," + cameras;
    }
    write("long.json", R"({"version": 1, "cameras": [)" + cameras + "]}");
    for (const std::string command : {"info long.json", "info long.json --json", "render --help"}) {
        expect_refusal(2, command + " >/dev/full", "standard output: cannot write: No space");
        expect_refusal(2, command + " >&4", "standard output: cannot write: Broken", closed_pipe);
        expect_refusal(2, command + " >&-", "standard output: cannot write");
    }
}

TEST_F(Streams, ARenderGoesOnWhenNobodyReadsItsMessages) {
    // It says at once that there is nothing to resume.
    EXPECT_EQ(run(on_cube("render", "--resume -o a.pfm 2>&4"), closed_pipe).status, 0);
    EXPECT_EQ(image("a.pfm").width, 32U);
}

TEST_F(Streams, AReportToStandardOutputIsAppendedToItsLog) {
    write("log", "earlier\n");
    succeed(on_cube("render", "-o a.pfm --report /dev/stdout >>log"));
    EXPECT_THAT(contents("log"), ::testing::StartsWith("earlier\n{"));
    std::ignore = run(on_cube("render", "-o a.pfm --report /dev/stdout >log 2>&1"));
    EXPECT_THAT(contents("log"), AllOf(HasSubstr("\"device\":"), HasSubstr("}\nluxel: wrote")));
}

class HostMemory : public BadDisk {
protected:
    void SetUp() override {
        if (dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) {
            GTEST_SKIP() << "the address sanitizer has a `new` of its own";
        }
    }
};

TEST_F(HostMemory, ThatRunsOutGivesAdvice) {
    write("a.pfm", encode_pfm(Image(512, 512, 3)));
    expect_refusal(3, "compare a.pfm a.pfm -o out/d.png", "out of host memory; try a smaller",
                   with("BAD_DISK_MOST_NEW=2000000"));
}

TEST_F(HostMemory, ThatIsTooSmallForACheckpointEndsNoRender) {
    // A layer takes 2.4 MB, and the checkpoint holds four.
    const Outcome outcome = run(endless("--size 512x384 --spp 32 --bounces 0 --aov sun"),
                                with("BAD_DISK_MOST_NEW=9000000"));
    EXPECT_EQ(outcome.status, 0) << outcome.messages;
    EXPECT_THAT(outcome.messages, HasSubstr("this checkpoint is left out"));
}

} // namespace
} // namespace luxel::testing
