#include "gpu/device_choice.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using gpu::choose_device;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

enum Index : std::uint8_t { cpu, integrated, cuda_1, cuda_0, outdated };

/// Vulkan's order is neither that of merit nor CUDA's.
std::vector<gpu::Candidate> machine() {
    const auto device = [](Index index, const char* name, DeviceKind kind, char digit) {
        return DeviceInfo{.index = index,
                          .name = name,
                          .uuid = std::string("-0000-0000-0000-000000000000").insert(0, 8, digit),
                          .kind = kind};
    };
    std::vector<gpu::Candidate> devices{
        {device(cpu, "Soft", DeviceKind::cpu, 'a')},
        {device(integrated, "Small", DeviceKind::integrated, 'b')},
        {device(cuda_1, "Second", DeviceKind::discrete, 'c'), 0x200},
        {device(cuda_0, "First", DeviceKind::discrete, 'd'), 0x100},
        {device(outdated, "Old", DeviceKind::discrete, 'e')}};
    devices.back().info.unusable_because = "lacks Vulkan 1.3";
    return devices;
}

TEST(DeviceChoice, PrefersDiscreteThenIntegratedThenTheCpu) {
    std::vector<gpu::Candidate> devices = machine();
    for (const Index best : {cuda_1, cuda_0, integrated, cpu}) {
        EXPECT_EQ(choose_device(devices, "", std::nullopt), best);
        devices[best].info.unusable_because = "is broken";
    }
    EXPECT_THROW(std::ignore = choose_device(devices, "", std::nullopt), DeviceError);
}

TEST(DeviceChoice, ASelectorOverridesMeritAndTheEnvironment) {
    EXPECT_EQ(choose_device(machine(), "cpu", std::nullopt), cpu);
    EXPECT_EQ(choose_device(machine(), "1", std::nullopt), integrated);
    EXPECT_EQ(choose_device(machine(), "3", ""), cuda_0);
    for (const char* uuid :
         {"dddddddd-0000-0000-0000-000000000000", "GPU-DDDDDDDD-0000-0000-0000-000000000000"}) {
        EXPECT_NO_THROW(gpu::check_selector(uuid));
        EXPECT_EQ(choose_device(machine(), uuid, std::nullopt), cuda_0);
    }
}

TEST(DeviceChoice, KeepsToCudaVisibleDevices) {
    const std::map<std::string_view, Index> expected{
        {"0", cuda_0},        {"1", cuda_1},    {"0,1", cuda_0},    {"1,0", cuda_1},
        {" 0, 1", cuda_0},    {"", integrated}, {"-1", integrated}, {"-1,0", integrated},
        {"GPU-dddd", cuda_0}, {"7", integrated}};
    for (const auto& [visible, index] : expected) {
        EXPECT_EQ(choose_device(machine(), "", visible), index) << "'" << visible << "'";
    }
}

TEST(DeviceChoice, AMalformedSelectorIsBadInput) {
    for (const char* selector : {"gpu", "-1", "1.5", "dddddddd"}) {
        EXPECT_THAT([&] { gpu::check_selector(selector); },
                    ThrowsMessage<InputError>(HasSubstr(selector)));
    }
}

TEST(DeviceChoice, ARefusalIsOneLineWithTheCauseAndTheRemedy) {
    const auto refusal = [](const char* cause) {
        return ThrowsMessage<DeviceError>(AllOf(HasSubstr(cause), HasSubstr("lavapipe"),
                                                HasSubstr("In a container"), Not(HasSubstr("\n"))));
    };
    const std::vector<gpu::Candidate> devices = machine();
    EXPECT_THAT([&] { return choose_device(devices, "9", std::nullopt); },
                refusal("lists no device '9'"));
    EXPECT_THAT([&] { return choose_device(devices, "4", std::nullopt); },
                refusal("Old lacks Vulkan 1.3"));
    EXPECT_THAT([&] { return choose_device(std::span(devices).last(2), "", ""); },
                refusal("First is hidden by CUDA_VISIBLE_DEVICES; Old lacks Vulkan 1.3"));
}

} // namespace
} // namespace luxel::testing
