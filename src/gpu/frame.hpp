#pragma once

#include "gpu/allocation.hpp"
#include "gpu/device.hpp"

namespace luxel::gpu {

/// One submission in flight: its commands, its barriers, and all that must outlive it.
class Frame {
public:
    static constexpr std::uint32_t parameter_bytes = 64 * 1024;

    /// Owns `parameter_bytes` of `parameters`, from `first_parameter`.
    Frame(std::shared_ptr<Context> context, Buffer parameters, std::uint32_t first_parameter);

    /// Waits for the work that this frame last held, then starts recording.
    void begin(BarrierRule rule);
    [[nodiscard]] std::shared_ptr<const SubmissionResult> submit(const vk::raii::Queue& queue);
    /// Forgets a recording that will not be submitted.
    void abandon();
    /// Waits for the submitted work, if any, fills in its result and lets its resources go.
    void retire();

    /// Declares a use by the next command.
    const Allocation& use(const Buffer& buffer, Stage stage, Access access);
    void keep_alive(std::shared_ptr<const void> object) { alive_.push_back(std::move(object)); }
    [[nodiscard]] vk::DeviceAddress harmless_address() const {
        return parameters_.allocation()->address;
    }
    /// Returns the copy's offset in the parameter buffer.
    [[nodiscard]] std::uint32_t store_parameters(std::span<const std::byte> bytes);

    /// Records the barrier that the declared uses need.
    [[nodiscard]] const vk::raii::CommandBuffer& after_barriers();
    void record_timed(const std::string& name,
                      const std::function<void(const vk::raii::CommandBuffer&)>& record);

private:
    struct Use {
        Allocation* allocation;
        Stage stage;
        Access access;
    };

    void read_times();

    std::shared_ptr<Context> context_;
    vk::raii::CommandPool pool_;
    vk::raii::CommandBuffer commands_;
    vk::raii::Fence fence_;
    vk::raii::QueryPool timestamps_;
    Buffer parameters_;
    std::uint32_t first_parameter_;
    std::uint32_t next_parameter_ = 0;

    BarrierRule rule_ = wait_for_hazards;
    std::vector<Use> declared_;
    /// Each history as it was before this recording, for `abandon`.
    std::map<Allocation*, UseHistory> earlier_histories_;
    std::vector<std::shared_ptr<const void>> alive_;
    std::vector<std::string> pass_names_;
    /// Set while work is pending.
    std::shared_ptr<SubmissionResult> result_;
};

} // namespace luxel::gpu
