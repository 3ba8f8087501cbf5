#include "cli/faulty_device.hpp"
#include "cli/program.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <string>

namespace luxel::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class FaultyDevice : public Program {
protected:
    [[nodiscard]] Outcome run_with(std::string_view fault, int after,
                                   const std::string& arguments) const {
        return run(arguments + " --device 0",
                   on_faulty_device(fmt::format("LUXEL_FAULT_{}={}", fault, after)));
    }

    /// A message of the validation layer would be a second error.
    static void expect_one_error(const Outcome& outcome, std::string_view cause) {
        EXPECT_EQ(outcome.status, 3) << outcome.messages;
        const std::size_t start = outcome.messages.find("error: ");
        ASSERT_NE(start, std::string::npos);
        const std::string last = outcome.messages.substr(start);
        EXPECT_EQ(std::ranges::count(last, '\n'), 1) << outcome.messages;
        EXPECT_THAT(last, HasSubstr(cause));
    }
};

TEST_F(FaultyDevice, ThatIsLostLeavesTheOldPictureAndACheckpoint) {
    write("a.pfm", "old");
    const std::string endless = on_cube("render", "--spp 4000000000 --checkpoint 1e-6 -o a.pfm");
    expect_one_error(run_with("SUBMISSIONS", 0, endless), "lost");
    EXPECT_THAT(files(), ElementsAre("a.pfm", "cube.vox"));

    const Outcome outcome = run_with("SUBMISSIONS", 24, endless);
    expect_one_error(outcome, "lost");
    EXPECT_THAT(outcome.messages, HasSubstr("--resume goes on from"));
    EXPECT_EQ(contents("a.pfm"), "old");
    EXPECT_THAT(run(endless + " --resume --time-limit 1e-6").messages,
                AllOf(HasSubstr("resuming from"), HasSubstr("wrote")));
}

TEST_F(FaultyDevice, ThatRefusesMemoryAfterTheLastSampleLosesNone) {
    const std::string render = on_cube("render", "--checkpoint 1e-6 --aov depth -o a.png");
    // The fewest allocations that the render needs. Its last is for the guide.
    int refused = 0;
    int enough = 32;
    Outcome last_refusal;
    while (enough - refused > 1) {
        const int middle = (refused + enough) / 2;
        const Outcome outcome = run_with("ALLOCATIONS", middle, render + " --resume");
        (outcome.status == 0 ? enough : refused) = middle;
        if (outcome.status != 0) {
            expect_one_error(outcome, "memory");
            last_refusal = outcome;
        }
        std::filesystem::remove(path("a.png.checkpoint"));
    }
    EXPECT_THAT(last_refusal.messages, HasSubstr("--resume goes on from the 4 spp"));
}

TEST_F(FaultyDevice, ThatIsLostLeavesABatchItsFinishedPictures) {
    const std::string batch = on_cube("batch", "--orbit 24 --exposure 0 -o out");
    const Outcome outcome = run_with("SUBMISSIONS", 40, batch);
    expect_one_error(outcome, "lost");
    const std::size_t finished = files("out").size() / 2;
    ASSERT_GT(finished, 0U);
    EXPECT_THAT(outcome.messages, HasSubstr(fmt::format("luxel: {} rendered", finished)));
    EXPECT_THAT(run(batch).messages,
                HasSubstr(fmt::format("{} rendered, {} finished already, 0 failed", 24 - finished,
                                      finished)));
}

} // namespace
} // namespace luxel::testing
