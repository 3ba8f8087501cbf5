#include "gpu/cache_folder.hpp"
#include "gpu/dead_code.hpp"
#include "gpu/harness.hpp"
#include "gpu/probe.hpp"
#include "gpu/shader_library.hpp"
#include "gpu/shaders/append_digit.h"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <array>
#include <future>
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

TEST(Transfers, OfAnySizeArriveInTheOrderOfTheirCalls) {
    gpu::Device& device = probe_device();
    // In the commands, in several of them, too many for them, and not in whole words.
    const std::vector<std::size_t> sizes{8, 200'000, 1'200'000, 70'000, 1001, 12};
    const Buffer buffer = device.create_buffer(1'200'004, {"bytes"});
    std::vector<char> expected(buffer.size());
    device.submit([&](Commands& commands) { commands.clear(buffer); });
    for (const std::size_t size : sizes) {
        const auto part = std::span(expected).subspan(4, size);
        for (std::size_t index = 0; index < size; ++index) {
            part[index] = static_cast<char>((index + size) % 251);
        }
        device.write(buffer, 4, std::as_bytes(part));
    }
    EXPECT_TRUE(device.download<char>(buffer) == expected);
}

TEST(Transfers, ASmallOneOutlivesARecordingThatThrowsButNotItsBuffer) {
    gpu::Device device(test_device_options());
    const Buffer number = device.upload(Words{7}, {"a number"});
    std::ignore = device.upload(Words{8}, {"a temporary", gpu::Category::scratch});
    EXPECT_EQ(scratch_bytes(device), 0U);
    EXPECT_THROW(device.submit([](Commands&) { throw std::runtime_error("planted"); }),
                 std::runtime_error);
    EXPECT_THAT(device.download<std::uint32_t>(number), ElementsAre(7));
}

TEST(Threads, ShareADeviceAndItsPipelines) {
    gpu::Device device(test_device_options());
    std::array<std::future<void>, 4> threads;
    for (std::future<void>& thread : threads) {
        thread = std::async(std::launch::async, [&] {
            for (int round = 0; round < 10; ++round) {
                expect_counts_to_nine(device);
            }
        });
    }
    std::ranges::for_each(threads, &std::future<void>::get);
    device.wait_idle();
    EXPECT_EQ(device.ledger().usage().categories.at("frame").current, 0U);
}

TEST(SpareMemory, ServesAgainUntilTheBudgetNeedsItsRoom) {
    DeviceOptions options = test_device_options();
    options.validate = false;
    options.budget.bytes = 4'000'000;
    gpu::Device device(options);
    const gpu::BufferInfo info{"bytes", gpu::Category::scratch, gpu::Memory::readback};
    const std::string mark = "left by the last owner";
    const auto holds_mark = [&](const Buffer& buffer) {
        return std::ranges::equal(buffer.mapped().first(mark.size()),
                                  std::as_bytes(std::span(mark)));
    };
    std::ranges::copy(std::as_bytes(std::span(mark)),
                      device.create_buffer(3'000'000, info).mapped().begin());
    EXPECT_EQ(scratch_bytes(device), 0U);
    EXPECT_TRUE(holds_mark(device.create_buffer(3'000'000, info)));
    EXPECT_GE(device.spare_bytes(), 3'000'000U);

    const Buffer other = device.create_buffer(2'000'000, info);
    EXPECT_EQ(device.spare_bytes(), 0U);
}

TEST(SpareMemory, IsNotKeptUnderValidation) {
    gpu::Device device(test_device_options());
    std::ignore = device.create_buffer(4096, {"bytes"});
    EXPECT_EQ(device.spare_bytes(), 0U);
}

TEST(ComputeOnly, LeavesOneTracer) {
    DeviceOptions options = test_device_options();
    options.is_compute_only = true;
    gpu::Device device(options);
    EXPECT_THAT(device.info().tracers, ElementsAre(Tracer::compute));
    expect_counts_to_nine(device);
}

TEST(PipelineCache, AResultIsComputedOnceForEachNameAndShader) {
    const ScratchFolder folder;
    DeviceOptions options = test_device_options();
    options.cache_folder = folder.path();
    char computations = 0;
    for (int run = 0; run < 2; ++run) {
        gpu::Device device(options);
        const auto result = [&](const char* shader, const char* name) {
            return std::to_integer<int>(
                device.remembered(shader, name, [&] { return std::vector{++computations}; })[0]);
        };
        EXPECT_EQ(result("append_digit", "one"), 1);
        EXPECT_EQ(result("append_digit", "other"), 2);
        EXPECT_EQ(result("tone_map", "one"), 3);
        EXPECT_EQ(result("append_digit", "one"), 1);
    }
}

TEST(PipelineCache, PastItsLimitItDropsOnlyItsOwnFilesThatWereUsedLongestAgo) {
    const ScratchFolder folder;
    const std::string bytes(1000, 'x');
    const std::filesystem::path foreign = folder.write("notes.pipeline", bytes);
    const gpu::CacheFolder cache(folder.path(), 0, 2500);
    cache.write(1, bytes);
    cache.write(2, bytes);
    for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
        std::filesystem::last_write_time(file, file.last_write_time() - std::chrono::hours(1));
    }
    EXPECT_EQ(cache.read(1), bytes);
    cache.write(3, bytes);
    EXPECT_EQ(cache.read(1), bytes);
    EXPECT_THAT(cache.read(2), IsEmpty());
    EXPECT_EQ(cache.read(3), bytes);
    EXPECT_EQ(contents_of(foreign), bytes);
}

TEST(PipelineCache, AFileOfAnotherDriverOrKeyIsIgnoredUnderAnyName) {
    const auto only_file = [](const ScratchFolder& folder) {
        return std::filesystem::directory_iterator(folder.path())->path();
    };
    const ScratchFolder ours;
    const gpu::CacheFolder cache(ours.path(), 1);
    cache.write(7, "ours");
    for (const auto& [owner, key] : {std::pair{2, 7}, std::pair{1, 8}}) {
        const ScratchFolder theirs;
        gpu::CacheFolder(theirs.path(), owner).write(key, "theirs");
        ours.write(only_file(ours).filename(), contents_of(only_file(theirs)));
        EXPECT_THAT(cache.read(7), IsEmpty());
    }
}

TEST(DeadCode, GoesFromAKernelWithItsConstants) {
    gpu::Shader shader{.spirv = gpu::load_shader("guides_compute", {})};
    shader.reflection = gpu::reflect(shader.spirv);
    const auto live = [&](std::uint32_t value) {
        return gpu::without_dead_code(shader, Words(shader.reflection.constants.size(), value));
    };
    const Words with_no_feature = live(0);
    EXPECT_THAT(gpu::reflect(with_no_feature).constants, IsEmpty());
    EXPECT_LT(with_no_feature.size(), shader.spirv.size());
    EXPECT_NE(with_no_feature.size(), live(1).size());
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
