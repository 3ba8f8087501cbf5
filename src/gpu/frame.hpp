#pragma once

#include "gpu/allocation.hpp"
#include "gpu/device.hpp"

namespace luxel::gpu {

/// Of all memory.
void record_barrier(const vk::raii::CommandBuffer& commands, vk::PipelineStageFlags2 before,
                    vk::PipelineStageFlags2 after);

/// Of the first `levels` of colour images. It follows all earlier commands, and precedes all later
/// ones.
void record_layout_change(const vk::raii::CommandBuffer& commands,
                          std::span<const vk::Image> images, std::uint32_t levels,
                          vk::ImageLayout from, vk::ImageLayout to);

/// One submission in flight: its commands, its barriers, and all that must outlive it.
class Frame {
public:
    /// The frame's own part of a buffer.
    struct Parameters {
        Buffer buffer;
        std::uint32_t first = 0;
        std::uint32_t bytes = 0;
    };

    Frame(std::shared_ptr<Context> context, Parameters parameters);

    /// Starts recording. The last work must have been retired.
    void begin(BarrierRule rule);
    [[nodiscard]] std::shared_ptr<const SubmissionResult> submit();
    /// Forgets a recording that will not be submitted.
    void abandon();
    /// Waits for the submitted work, fills in its result and lets its resources go. Throws if the
    /// device has not done that work.
    void retire();
    /// Only waits, and takes a lost device for finished.
    void finish() const noexcept;

    void wait_before_transfers(vk::Semaphore semaphore, std::uint64_t value);
    void signal(vk::Semaphore semaphore, std::uint64_t value);

    /// Declares a use by the next command.
    const Allocation& use(const Buffer& buffer, Stage stage, Access access);
    void keep_alive(std::shared_ptr<const void> object) { alive_.push_back(std::move(object)); }
    [[nodiscard]] vk::DeviceAddress harmless_address() const {
        return parameters_.buffer.allocation()->address;
    }
    /// Returns the copy's offset in the parameter buffer.
    [[nodiscard]] std::uint32_t store_parameters(std::span<const std::byte> bytes);

    /// Records the barrier that the declared uses need.
    [[nodiscard]] const vk::raii::CommandBuffer& after_barriers();
    /// The bytes go into the commands. Their count and `offset` are multiples of four.
    void record_write(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes);
    void record_timed(const std::string& name,
                      const std::function<void(const vk::raii::CommandBuffer&)>& record);

private:
    struct Use {
        Allocation* allocation;
        Stage stage;
        Access access;
    };

    /// The last word of the parameters, which the device sets when all else is done.
    [[nodiscard]] std::uint32_t receipt_offset() const;
    [[nodiscard]] std::byte& receipt() const;
    void read_times();

    std::shared_ptr<Context> context_;
    vk::raii::CommandPool pool_;
    vk::raii::CommandBuffer commands_;
    vk::raii::Fence fence_;
    vk::raii::QueryPool timestamps_;
    Parameters parameters_;
    std::uint32_t next_parameter_ = 0;

    BarrierRule rule_ = wait_for_hazards;
    std::vector<Use> declared_;
    /// Each history as it was before this recording, for `abandon`.
    std::map<Allocation*, UseHistory> earlier_histories_;
    std::vector<std::shared_ptr<const void>> alive_;
    std::vector<std::string> pass_names_;
    std::vector<vk::SemaphoreSubmitInfo> waits_;
    std::vector<vk::SemaphoreSubmitInfo> signals_;
    /// Set while work is pending.
    std::shared_ptr<SubmissionResult> result_;
};

} // namespace luxel::gpu
