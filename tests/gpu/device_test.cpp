#include "gpu/harness.hpp"
#include "gpu/probe.hpp"
#include "gpu/shaders/append_digit.h"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace luxel::testing {
namespace {

using gpu::Buffer;
using gpu::Commands;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Words = std::vector<std::uint32_t>;

void append_digit(gpu::Device& device, Commands& commands, const Buffer& number,
                  std::uint32_t digit) {
    gpu::Pass pass = commands.pass("append", device.pipeline("append_digit"));
    pass.set("job", shared::AppendDigit{.number = pass.write(number), .digit = digit});
    pass.launch(1);
}

/// One submission for each digit, with no wait between them.
void expect_counts_to_nine(gpu::Device& device) {
    const Buffer number = device.upload(Words{0}, {"a number"});
    for (std::uint32_t digit = 1; digit <= 9; ++digit) {
        device.submit([&](Commands& commands) { append_digit(device, commands, number, digit); });
    }
    EXPECT_THAT(device.download<std::uint32_t>(number), ElementsAre(123'456'789));
}

std::uint64_t scratch_bytes(const gpu::Device& device) {
    return device.ledger().usage().categories.at("scratch").current;
}

/// Records work on a buffer that nothing else holds.
void clear_a_temporary(gpu::Device& device, Commands& commands, std::uint64_t bytes) {
    commands.clear(device.create_buffer(bytes, {"a temporary", gpu::Category::scratch}));
}

TEST(Frames, EachKeepsItsOwnParameters) {
    expect_counts_to_nine(probe_device());
}

TEST(Frames, ThreeAreInFlightAndKeepWhatTheyUse) {
    constexpr std::uint64_t bytes = 1U << 20U;
    gpu::Device device(test_device_options());
    std::vector<gpu::Submission> submissions;
    const auto submit = [&] {
        submissions.push_back(
            device.submit([&](Commands& commands) { clear_a_temporary(device, commands, bytes); }));
    };
    submit();
    submit();
    submit();
    EXPECT_FALSE(submissions[0]->done);
    EXPECT_EQ(scratch_bytes(device), 3 * bytes);

    submit();
    EXPECT_TRUE(submissions[0]->done);
    EXPECT_FALSE(submissions[1]->done);
    EXPECT_EQ(scratch_bytes(device), 3 * bytes);

    device.wait(submissions[2]);
    EXPECT_FALSE(submissions[3]->done);
    EXPECT_EQ(scratch_bytes(device), bytes);
    device.wait_idle();
    EXPECT_EQ(scratch_bytes(device), 0U);
}

TEST(Frames, ARecordingThatThrowsLeavesNoTrace) {
    gpu::Device device(test_device_options());
    const Buffer number = device.upload(Words{7}, {"a number"});
    const auto failing = [&](Commands& commands) {
        append_digit(device, commands, number, 1);
        clear_a_temporary(device, commands, 256);
        std::ignore = commands.pass("never launched", device.pipeline("append_digit")).read(number);
        throw std::runtime_error("planted");
    };
    EXPECT_THROW(device.submit(failing), std::runtime_error);
    EXPECT_EQ(scratch_bytes(device), 0U);

    // The next use must wait for the upload, and not for the pass that never ran.
    static gpu::Stages writer = 0;
    device.set_barrier_rule(
        [](const gpu::UseHistory& history, gpu::Stage stage, gpu::Access access) {
            writer = history.writer;
            return gpu::wait_for_hazards(history, stage, access);
        });
    device.submit([&](Commands& commands) { append_digit(device, commands, number, 2); });
    EXPECT_EQ(writer, gpu::bit_of(gpu::Stage::transfer));
    EXPECT_THAT(device.download<std::uint32_t>(number), ElementsAre(72));
}

TEST(Frames, APassThatLeavesAConstantBufferUnsetIsRefused) {
    gpu::Device& device = probe_device();
    const auto forgetful = [&](Commands& commands) {
        commands.pass("append", device.pipeline("append_digit")).launch(1);
    };
    EXPECT_THROW(device.submit(forgetful), std::logic_error);
}

TEST(Transfers, FitBesideABufferThatNearlyFillsTheBudget) {
    DeviceOptions options = test_device_options();
    options.budget.bytes = 4'500'000;
    gpu::Device device(options);
    Words words(1'000'003);
    std::iota(words.begin(), words.end(), 0U);
    EXPECT_TRUE(device.download<std::uint32_t>(device.upload(words, {"words"})) == words);
}

void count_with_cache(const std::filesystem::path& folder) {
    DeviceOptions options = test_device_options();
    options.cache_folder = folder;
    gpu::Device device(options);
    expect_counts_to_nine(device);
}

TEST(PipelineCache, ADamagedFileIsReplaced) {
    const ScratchFolder folder;
    count_with_cache(folder.path());
    ASSERT_FALSE(std::filesystem::is_empty(folder.path()));
    const std::filesystem::path file = *std::filesystem::directory_iterator(folder.path());
    const std::string sound = contents_of(file);

    std::string flipped = sound;
    flipped.back() = static_cast<char>(~flipped.back());
    for (const std::string& damaged :
         {std::string(), std::string("no cache"), sound.substr(0, sound.size() - 1), flipped}) {
        folder.write(file.filename(), damaged);
        count_with_cache(folder.path());
        EXPECT_NE(contents_of(file), damaged);
    }
}

TEST(PipelineCache, AFolderThatCannotBeMadeOnlyCostsTime) {
    const ScratchFolder folder;
    const std::filesystem::path obstacle = folder.write("file", "");
    count_with_cache(obstacle / "cache");
    EXPECT_THAT(contents_of(obstacle), IsEmpty());
}

} // namespace
} // namespace luxel::testing
