// What only some drivers forgive. The validation layer judges these runs.

#include "gpu/device.hpp"
#include "gpu/faulty_driver.hpp"
#include "luxel/error.hpp"

#include <gmock/gmock.h>

namespace luxel::testing {
namespace {

using ::testing::Contains;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

using OtherDevices = FaultyDriver;

TEST_F(OtherDevices, HeapsAndMemoryTypesChangeNoBit) {
    const std::vector<float> expected = Job().run(Device(options()));
    for (const char* layout : {"full-window", "carve-out", "unified"}) {
        SCOPED_TRACE(layout);
        driver.memory = layout;
        const Device device(options());
        EXPECT_TRUE(Job().run(device) == expected);

        const std::uint64_t before = faults::bytes_in_heap(0);
        const gpu::Buffer buffer = device.handle()->create_buffer(1U << 16U, {"a scene"});
        EXPECT_GE(faults::bytes_in_heap(0), before + buffer.size());
    }
}

TEST_F(OtherDevices, TheLeastLimitsOfVulkanSuffice) {
    driver.least_limits = true;
    const Device device(options());
    ASSERT_EQ(device.handle()->largest_group(), 128U);
    for (const Job& job : every_job(device)) {
        EXPECT_THAT(job.run(device), Contains(Gt(0.0F))) << job.name();
    }
    EXPECT_THAT([&] { std::ignore = device.handle()->create_buffer((1U << 30U) + 4, {"much"}); },
                ThrowsMessage<BudgetError>(HasSubstr("allocates at most 1073 MB at once")));

    // The validation layer does hold a shader to those limits.
    const ExpectedErrors log;
    std::ignore = device.handle()->pipeline("large_group");
    EXPECT_THAT(log.messages(), Contains(HasSubstr("maxComputeWorkGroup")));
}

TEST_F(OtherDevices, EachOptionalExtensionMayBeMissing) {
    for (const char* extension :
         {"VK_KHR_ray_tracing_pipeline", "VK_KHR_acceleration_structure", "VK_EXT_memory_budget"}) {
        SCOPED_TRACE(extension);
        driver.hidden_extension = extension;
        const Device device(options());
        EXPECT_GT(device.memory().budget, 0U);
        const Job job{.tracer = device.info().tracers.back()};
        EXPECT_THAT(job.run(device), Contains(Gt(0.0F)));
    }
}

} // namespace
} // namespace luxel::testing
