#include "gpu/frame.hpp"

#include <cstring>
#include <limits>

namespace luxel::gpu {
namespace {

constexpr std::uint32_t max_passes = 256;
constexpr std::uint64_t forever = std::numeric_limits<std::uint64_t>::max();
// The largest minUniformBufferOffsetAlignment that Vulkan allows.
constexpr std::uint32_t parameter_alignment = 256;

using VulkanStage = vk::PipelineStageFlagBits2;
using VulkanAccess = vk::AccessFlagBits2;

vk::PipelineStageFlags2 vulkan_stages(Stages stages) {
    constexpr std::array bits{
        VulkanStage::eAllTransfer, VulkanStage::eComputeShader, VulkanStage::eRayTracingShaderKHR,
        VulkanStage::eAccelerationStructureBuildKHR, VulkanStage::eAllGraphics};
    if ((stages >> bits.size()) != 0) {
        return VulkanStage::eAllCommands;
    }
    vk::PipelineStageFlags2 flags;
    for (std::size_t index = 0; index < bits.size(); ++index) {
        if ((stages & (1U << index)) != 0) {
            flags |= bits[index];
        }
    }
    return flags;
}

} // namespace

void record_barrier(const vk::raii::CommandBuffer& commands, vk::PipelineStageFlags2 before,
                    vk::PipelineStageFlags2 after) {
    const vk::MemoryBarrier2 memory{.srcStageMask = before,
                                    .srcAccessMask = VulkanAccess::eMemoryWrite,
                                    .dstStageMask = after,
                                    .dstAccessMask =
                                        VulkanAccess::eMemoryRead | VulkanAccess::eMemoryWrite};
    commands.pipelineBarrier2(vk::DependencyInfo{}.setMemoryBarriers(memory));
}

void record_layout_change(const vk::raii::CommandBuffer& commands,
                          std::span<const vk::Image> images, std::uint32_t levels,
                          vk::ImageLayout from, vk::ImageLayout to) {
    std::vector<vk::ImageMemoryBarrier2> barriers;
    for (const vk::Image image : images) {
        barriers.push_back(
            {.srcStageMask = VulkanStage::eAllCommands,
             .srcAccessMask = VulkanAccess::eMemoryWrite,
             .dstStageMask = VulkanStage::eAllCommands,
             .dstAccessMask = VulkanAccess::eMemoryRead | VulkanAccess::eMemoryWrite,
             .oldLayout = from,
             .newLayout = to,
             .image = image,
             .subresourceRange = {vk::ImageAspectFlagBits::eColor, 0, levels, 0, 1}});
    }
    commands.pipelineBarrier2(vk::DependencyInfo{}.setImageMemoryBarriers(barriers));
}

Frame::Frame(std::shared_ptr<Context> context, Parameters parameters)
    : context_(std::move(context)),
      pool_(context_->device, {.flags = vk::CommandPoolCreateFlagBits::eTransient,
                               .queueFamilyIndex = context_->capabilities.queue_family()}),
      commands_(std::move(
          context_->device.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1})
              .front())),
      fence_(context_->device, vk::FenceCreateInfo{}),
      timestamps_(context_->device,
                  {.queryType = vk::QueryType::eTimestamp, .queryCount = 2 * max_passes}),
      parameters_(std::move(parameters)) {}

void Frame::begin(BarrierRule rule) {
    rule_ = rule;
    next_parameter_ = 0;
    pass_names_.clear();
    earlier_histories_.clear();
    waits_.clear();
    signals_.clear();
    pool_.reset();
    commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    commands_.resetQueryPool(*timestamps_, 0, 2 * max_passes);
}

std::shared_ptr<const SubmissionResult> Frame::submit() {
    receipt() = {};
    record_barrier(commands_, VulkanStage::eAllCommands, VulkanStage::eAllTransfer);
    commands_.fillBuffer(*parameters_.buffer.allocation()->buffer, receipt_offset(),
                         sizeof(std::uint32_t), ~0U);
    record_barrier(commands_, VulkanStage::eAllCommands, VulkanStage::eHost);
    commands_.end();
    context_->device.resetFences(*fence_);
    const vk::CommandBufferSubmitInfo buffer{.commandBuffer = *commands_};
    context_->submit(vk::SubmitInfo2{}
                         .setWaitSemaphoreInfos(waits_)
                         .setCommandBufferInfos(buffer)
                         .setSignalSemaphoreInfos(signals_),
                     *fence_);
    result_ = std::make_shared<SubmissionResult>();
    return result_;
}

void Frame::abandon() {
    for (const auto& [allocation, history] : earlier_histories_) {
        allocation->history = history;
    }
    declared_.clear();
    alive_.clear();
}

void Frame::retire() {
    // With no time limit, the only other outcomes are exceptions.
    std::ignore = context_->device.waitForFences(*fence_, VK_TRUE, forever);
    // A wait on a lost device may succeed.
    if (receipt() == std::byte{}) {
        throw lost_device_error();
    }
    read_times();
    std::exchange(result_, nullptr)->done = true;
    alive_.clear();
}

void Frame::finish() const noexcept {
    const VkFence fence = *fence_;
    context_->device.getDispatcher()->vkWaitForFences(*context_->device, 1, &fence, VK_TRUE,
                                                      forever);
}

void Frame::wait_before_transfers(vk::Semaphore semaphore, std::uint64_t value) {
    waits_.push_back(
        {.semaphore = semaphore, .value = value, .stageMask = VulkanStage::eAllTransfer});
}

void Frame::signal(vk::Semaphore semaphore, std::uint64_t value) {
    signals_.push_back(
        {.semaphore = semaphore, .value = value, .stageMask = VulkanStage::eAllCommands});
}

std::uint32_t Frame::receipt_offset() const {
    return parameters_.first + parameters_.bytes - std::uint32_t{sizeof(std::uint32_t)};
}

std::byte& Frame::receipt() const {
    return parameters_.buffer.mapped()[receipt_offset()];
}

void Frame::read_times() {
    if (pass_names_.empty()) {
        return;
    }
    const auto count = static_cast<std::uint32_t>(2 * pass_names_.size());
    const auto ticks = timestamps_
                           .getResults<std::uint64_t>(
                               0, count, count * sizeof(std::uint64_t), sizeof(std::uint64_t),
                               vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait)
                           .second;
    const Capabilities& device = context_->capabilities;
    const auto seconds = [&](std::size_t from, std::size_t to) {
        return static_cast<double>((ticks[to] - ticks[from]) & device.timestamp_mask) *
               device.properties.limits.timestampPeriod * 1e-9;
    };
    for (std::size_t pass = 0; pass < pass_names_.size(); ++pass) {
        result_->pass_seconds[pass_names_[pass]] += seconds(2 * pass, (2 * pass) + 1);
    }
    result_->seconds = seconds(0, count - 1);
}

const Allocation& Frame::use(const Buffer& buffer, Stage stage, Access access) {
    Allocation& allocation = *buffer.allocation();
    if (earlier_histories_.emplace(&allocation, allocation.history).second) {
        keep_alive(buffer.allocation());
    }
    declared_.push_back({&allocation, stage, access});
    return allocation;
}

std::uint32_t Frame::store_parameters(std::span<const std::byte> bytes) {
    const std::uint32_t offset = parameters_.first + next_parameter_;
    next_parameter_ += align_up(static_cast<std::uint32_t>(bytes.size()), parameter_alignment);
    if (next_parameter_ >= parameters_.bytes) {
        throw std::logic_error("too many parameters in one submission");
    }
    std::memcpy(&parameters_.buffer.mapped()[offset], bytes.data(), bytes.size());
    return offset;
}

const vk::raii::CommandBuffer& Frame::after_barriers() {
    Stages before = 0;
    Stages after = 0;
    for (const Use& use : declared_) {
        before |= rule_(use.allocation->history, use.stage, use.access);
        after |= bit_of(use.stage);
    }
    // Writes go last, so that a command which also reads the resource is remembered as its writer.
    std::ranges::sort(declared_, {}, &Use::access);
    for (const Use& use : std::exchange(declared_, {})) {
        use.allocation->history.record(use.stage, use.access);
    }
    if (before != 0) {
        record_barrier(commands_, vulkan_stages(before), vulkan_stages(after));
    }
    return commands_;
}

void Frame::record_write(const Buffer& buffer, std::uint64_t offset,
                         std::span<const std::byte> bytes) {
    // The limit of vkCmdUpdateBuffer.
    constexpr std::size_t longest = 65536;
    const Allocation& target = use(buffer, Stage::transfer, Access::write);
    const vk::raii::CommandBuffer& commands = after_barriers();
    for (std::size_t done = 0; done < bytes.size(); done += longest) {
        const auto size = static_cast<std::uint32_t>(std::min(longest, bytes.size() - done));
        commands.updateBuffer<std::byte>(*target.buffer, offset + done, {size, &bytes[done]});
    }
}

void Frame::record_timed(const std::string& name,
                         const std::function<void(const vk::raii::CommandBuffer&)>& record) {
    if (pass_names_.size() == max_passes) {
        throw std::logic_error("too many passes in one submission");
    }
    const auto query = static_cast<std::uint32_t>(2 * pass_names_.size());
    pass_names_.push_back(name);
    after_barriers().writeTimestamp2(VulkanStage::eAllCommands, *timestamps_, query);
    record(commands_);
    commands_.writeTimestamp2(VulkanStage::eAllCommands, *timestamps_, query + 1);
}

} // namespace luxel::gpu
