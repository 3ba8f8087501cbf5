// What only some drivers forgive. The validation layer judges these runs.

#include "gpu/device.hpp"
#include "gpu/faulty_driver.hpp"
#include "gpu/host_image.hpp"
#include "gpu/update.hpp"
#include "luxel/error.hpp"
#include "luxel/vulkan.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <vector>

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

TEST_F(OtherDevices, AnIntegratedGpuIsNotHeldToItsCarveOut) {
    driver.memory = "integrated";
    DeviceOptions same_device = options();
    same_device.selector = test_device().info().uuid;
    gpu::Device device(same_device);
    EXPECT_GT(device.ledger().budget(), 3'000'000'000U);
    const std::vector<std::uint32_t> values(1U << 16U, 7);
    const std::uint64_t before = faults::bytes_in_heap(0);
    const gpu::Buffer buffer = device.upload(values, {"a scene"});
    EXPECT_GE(faults::bytes_in_heap(0), before + buffer.size());
    EXPECT_EQ(device.download<std::uint32_t>(buffer), values);
}

TEST_F(OtherDevices, NoBufferIsLongerThanAShaderCanIndex) {
    driver.largest_buffer = std::uint64_t{1} << 40U;
    gpu::Device device(options());
    EXPECT_THAT(
        [&] { std::ignore = device.create_buffer((std::uint64_t{1} << 32U) + 4, {"much"}); },
        ThrowsMessage<BudgetError>(HasSubstr("at most 4294 MB at once")));
}

TEST_F(OtherDevices, ABufferGrowsUpToTheLargestSize) {
    driver.largest_buffer = 1U << 20U;
    gpu::Device device(options());
    gpu::Buffer buffer = device.create_buffer(4, {"voxels"});
    gpu::StagingPool staging;
    gpu::Update update(device, staging);
    update.write(buffer, std::array{1U}, {"voxels"}, driver.largest_buffer - 4);
    update.commit();
    EXPECT_EQ(buffer.size(), driver.largest_buffer);
}

TEST_F(OtherDevices, TheCountOfAllocationsStaysWithinItsLimit) {
    driver.least_limits = true;
    gpu::Device device(options());
    std::vector<gpu::Buffer> buffers;
    const auto take_too_many = [&] {
        while (buffers.size() <= 4096) {
            buffers.push_back(device.create_buffer(4, {"one more buffer"}));
        }
    };
    EXPECT_THAT(take_too_many, ThrowsMessage<BudgetError>(HasSubstr("too many allocations")));
    buffers.pop_back();
    EXPECT_NO_THROW(std::ignore = device.create_buffer(4, {"one more buffer"}));
}

TEST_F(OtherDevices, AGuidesFormatIsAskedForEachOfItsUses) {
    constexpr VkFormat optional = VK_FORMAT_R16G16B16A16_UNORM;
    driver.weak_format = optional;
    for (const VkFormatFeatureFlagBits use :
         {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_FORMAT_FEATURE_TRANSFER_SRC_BIT,
          VK_FORMAT_FEATURE_TRANSFER_DST_BIT}) {
        driver.missing_format_features = use;
        gpu::Device device(options());
        EXPECT_THAT([&] { std::ignore = gpu::create_lent_image(device, optional, {4, 4}); },
                    ThrowsMessage<DeviceError>(HasSubstr("R16G16B16A16Unorm")))
            << use;
    }
}

TEST_F(OtherDevices, OneWithoutAFloatDepthBufferDoesNotRasterise) {
    driver.weak_format = VK_FORMAT_D32_SFLOAT;
    driver.missing_format_features = VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    EXPECT_FALSE(Device(options()).info().can_rasterise);
}

// The validation layer does not ask for this one.
TEST_F(OtherDevices, TexturesAreIndexedWithTheFeatureThatAllowsIt) {
    const vulkan::Handles gpu = vulkan::handles_of(test_device());
    const vulkan::DevicePlan plan = vulkan::plan_device(gpu.instance, gpu.physical_device);
    EXPECT_TRUE(plan.features.core.features.shaderSampledImageArrayDynamicIndexing);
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
