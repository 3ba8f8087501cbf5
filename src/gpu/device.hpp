#pragma once

#include "gpu/pass.hpp"
#include "luxel/device.hpp"

#include <array>
#include <functional>
#include <mutex>

namespace luxel::vulkan {
struct HostDevice;
}

namespace luxel::gpu {

struct Context;

/// Values of a shader's specialisation constants, by name.
using Constants = std::map<std::string, std::uint32_t>;

struct SubmissionResult {
    bool done = false;
    /// Device time from the first pass's start to the last one's end.
    double seconds = 0.0;
    std::map<std::string, double> pass_seconds;
};
using Submission = std::shared_ptr<const SubmissionResult>;

inline constexpr std::size_t frames_in_flight = 3;

/// Waits for the compiler, and throws if that has failed.
const Pipeline& compiled(const Pipeline& pipeline);

/// A Vulkan device with one queue. It knows no scene. Several threads may use it at once.
class Device {
public:
    explicit Device(const DeviceOptions& options);
    explicit Device(const vulkan::HostDevice& host);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    [[nodiscard]] static std::vector<DeviceInfo> list();

    [[nodiscard]] const DeviceInfo& info() const;
    [[nodiscard]] const Ledger& ledger() const;
    /// Beside what the ledger has granted: what is kept for later buffers, within the budget.
    [[nodiscard]] std::uint64_t spare_bytes() const;
    /// The most threads that a group in one row may have.
    [[nodiscard]] std::uint32_t largest_group() const;

    [[nodiscard]] Buffer create_buffer(std::uint64_t bytes, const BufferInfo& info);

    /// A new buffer that holds `values`; a null one if there are none.
    template <typename Values>
    [[nodiscard]] Buffer upload(const Values& values, const BufferInfo& info) {
        const auto bytes = std::as_bytes(std::span(values));
        if (bytes.empty()) {
            return {};
        }
        Buffer buffer = create_buffer(bytes.size(), info);
        write(buffer, 0, bytes);
        return buffer;
    }

    /// The buffer's contents once all submitted work is done.
    template <typename Value> [[nodiscard]] std::vector<Value> download(const Buffer& buffer) {
        std::vector<Value> values(buffer.size() / sizeof(Value));
        read(buffer, 0, std::as_writable_bytes(std::span(values)));
        return values;
    }

    /// Later submissions see the bytes. Only a large write waits for the device. Neither of these
    /// two is ever refused for want of memory.
    void write(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes);
    void read(const Buffer& buffer, std::uint64_t offset, std::span<std::byte> bytes);

    /// Waits for the compiler, and throws if that fails. The pipeline lives as long as the device.
    [[nodiscard]] const Pipeline& pipeline(const std::string& shader,
                                           const Constants& constants = {});
    /// Returns at once, so that several compile side by side. Pass it to `compiled` before
    /// `submit`, where the wait would hold up every thread that uses the device.
    const Pipeline& start_pipeline(const std::string& shader, const Constants& constants = {});

    using Computation = std::function<std::vector<char>()>;
    /// What `compute` returns, which must depend only on `shader` and `name`. The host keeps it as
    /// long as the device lives, and the cache folder for later runs.
    [[nodiscard]] std::span<const std::byte>
    remembered(const std::string& shader, std::string_view name, const Computation& compute);

    /// Returns without waiting, unless all frames are in flight. `record` must not submit, wait,
    /// write or read. If the driver fails here or in a wait, the device counts as lost.
    Submission submit(const std::function<void(Commands&)>& record);
    /// What `submit_some` submits does not count as frames in flight. There is room for two such
    /// submissions beside each frame.
    void beside_frames(const std::function<void()>& submit_some);
    const SubmissionResult& wait(const Submission& submission);
    /// For all that has been submitted so far. Also frees what only finished work was keeping
    /// alive.
    void wait_idle();

    /// Whether kernels take the form that is quickest on a CPU. Tests try the other form on one,
    /// too.
    [[nodiscard]] bool suits_cpu() const;
    void suit_cpu(bool does);

    /// For checking barriers: replaces the rule that places them.
    void set_barrier_rule(BarrierRule rule);

    [[nodiscard]] const std::shared_ptr<Context>& context() const;

private:
    /// Staging memory that lasts as long as the device, so that results can always be fetched.
    struct Reserve {
        static constexpr std::uint64_t bytes = 1U << 16U;
        std::mutex mutex;
        std::array<Buffer, 2> staging;
    };
    class Pieces;

    [[nodiscard]] Reserve& reserve();
    /// Returns false if the bytes are too many for that.
    [[nodiscard]] bool write_with_next_submission(const Buffer& buffer, std::uint64_t offset,
                                                  std::span<const std::byte> bytes);

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace luxel::gpu
