#include "gpu/device.hpp"

#include "core/require.hpp"
#include "gpu/frame.hpp"
#include "gpu/pipeline_library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace luxel::gpu {
namespace {

/// Frames that take turns, so that so many submissions of one kind are in flight at most. Each is
/// made when it is first needed.
class Lane {
public:
    /// Its frames' parameters start with `first`.
    Lane(std::size_t length, Frame::Parameters first) : length_(length), first_(std::move(first)) {}

    [[nodiscard]] Frame& next() {
        if (turn_ == frames_.size()) {
            Frame::Parameters own = first_;
            own.first += static_cast<std::uint32_t>(turn_) * own.bytes;
            frames_.emplace_back(own.buffer.allocation()->context, own);
        }
        return frames_[turn_];
    }
    void advance() { turn_ = (turn_ + 1) % length_; }

private:
    std::size_t length_;
    Frame::Parameters first_;
    std::deque<Frame> frames_;
    std::size_t turn_ = 0;
};

constexpr std::size_t submissions_beside_frames = 2 * frames_in_flight;
constexpr std::uint32_t parameters_of_a_frame = 64 * 1024;
constexpr std::uint32_t parameters_of_all_frames = frames_in_flight * parameters_of_a_frame;
constexpr std::uint32_t parameters_beside_frames = 8 * 1024;

thread_local bool is_beside_frames = false;

/// Bytes that travel in the next submission's commands, with no staging buffer and no wait.
struct SmallWrite {
    std::weak_ptr<Allocation> buffer;
    std::uint64_t offset = 0;
    std::vector<std::byte> bytes;
};
constexpr std::size_t most_small_bytes = 1U << 20U;

void check_exists(const std::filesystem::path& shader_folder) {
    if (!shader_folder.empty() && !std::filesystem::is_directory(shader_folder)) {
        throw InputError(shader_folder.string() + ": no such shader folder");
    }
}

} // namespace

struct Device::State {
    template <typename Source>
    explicit State(const Source& source)
        : context(std::make_shared<Context>(source)),
          parameters(std::make_shared<Allocation>(
              context,
              parameters_of_all_frames + (submissions_beside_frames * parameters_beside_frames),
              BufferInfo{"shader parameters", Category::staging, Memory::parameters})),
          pipelines(parameters, {source.shader_folder, source.cache_folder}) {
        for (Buffer& half : reserve.staging) {
            half = Buffer(std::make_shared<Allocation>(
                context, Reserve::bytes,
                BufferInfo{"transfers", Category::staging, Memory::readback}));
        }
    }

    /// Work that the queue has refused or dropped leaves buffers half written, so any failure
    /// there ends the device. The caller holds `mutex`.
    template <typename Action> void using_the_queue(const Action& action) {
        if (!loss) {
            try {
                return action();
            } catch (const vk::DeviceLostError&) {
                loss = lost_device_error();
            } catch (const DeviceLostError& error) {
                loss = error;
            } catch (const vk::SystemError& error) {
                loss.emplace(fmt::format("the device was lost: its driver could not run work ({}); "
                                         "close other programs, and try again",
                                         error.what()));
            }
        }
        throw DeviceLostError(*loss);
    }

    /// Returns the lock on `mutex`, which other threads may have while this one waits.
    template <typename Condition>
    std::unique_lock<std::mutex> retire_until(const Condition& holds) {
        std::unique_lock lock(mutex);
        using_the_queue([&] {
            while (!holds()) {
                if (is_retiring) {
                    retired.wait(lock);
                } else {
                    retire_oldest(lock);
                }
            }
        });
        return lock;
    }

    void retire_oldest(std::unique_lock<std::mutex>& lock) {
        Frame& oldest = *pending.front();
        is_retiring = true;
        lock.unlock();
        oldest.finish();
        lock.lock();
        is_retiring = false;
        retired.notify_all();
        oldest.retire();
        pending.pop_front();
    }

    void record_small_writes(Frame& frame) const {
        for (const SmallWrite& write : small_writes) {
            if (const Buffer buffer(write.buffer.lock()); buffer) {
                frame.record_write(buffer, write.offset, write.bytes);
            }
        }
    }

    std::shared_ptr<Context> context;
    Buffer parameters;
    PipelineLibrary pipelines;
    Reserve reserve;

    /// Guards the rest, and every buffer's history.
    std::mutex mutex;
    Lane frames{frames_in_flight, {parameters, 0, parameters_of_a_frame}};
    Lane beside_frames{submissions_beside_frames,
                       {parameters, parameters_of_all_frames, parameters_beside_frames}};
    /// Oldest first.
    std::deque<Frame*> pending;
    Submission latest;
    std::optional<DeviceLostError> loss;
    /// Some thread is waiting for the oldest.
    bool is_retiring = false;
    std::condition_variable retired;
    std::vector<SmallWrite> small_writes;
    std::size_t small_bytes = 0;
    BarrierRule barrier_rule = wait_for_hazards;
    std::optional<bool> suits_cpu;
};

Device::Device(const DeviceOptions& options) {
    check_selector(options.selector);
    check_exists(options.shader_folder);
    state_ = translating_errors([&] { return std::make_unique<State>(options); });
}

Device::Device(const vulkan::HostDevice& host) {
    require(host.device != VK_NULL_HANDLE && host.queue != VK_NULL_HANDLE,
            "the host's device or queue is null");
    check_exists(host.shader_folder);
    state_ = translating_errors([&] { return std::make_unique<State>(host); });
}

Device::~Device() {
    // Only Luxel's own work is waited for, since a host may be using the device.
    for (const Frame* frame : state_->pending) {
        frame->finish();
    }
}

std::vector<DeviceInfo> Device::list() {
    return translating_errors([] {
        const Instance instance(false);
        std::vector<DeviceInfo> devices;
        for (const Capabilities& device : survey(instance)) {
            devices.push_back(device.candidate().info);
        }
        return devices;
    });
}

const DeviceInfo& Device::info() const {
    return state_->context->capabilities.candidate().info;
}

std::uint32_t Device::largest_group() const {
    const auto& limits = state_->context->capabilities.properties.limits;
    return std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]);
}

const Ledger& Device::ledger() const {
    return state_->context->ledger;
}

std::uint64_t Device::spare_bytes() const {
    return state_->context->spare.bytes();
}

const std::shared_ptr<Context>& Device::context() const {
    return state_->context;
}

bool Device::suits_cpu() const {
    return state_->suits_cpu.value_or(info().kind == DeviceKind::cpu);
}

void Device::suit_cpu(bool does) {
    state_->suits_cpu = does;
}

void Device::set_barrier_rule(BarrierRule rule) {
    state_->barrier_rule = rule;
}

Buffer Device::create_buffer(std::uint64_t bytes, const BufferInfo& info) {
    return translating_errors(
        [&] { return Buffer(std::make_shared<Allocation>(state_->context, bytes, info)); });
}

Device::Reserve& Device::reserve() {
    return state_->reserve;
}

bool Device::write_with_next_submission(const Buffer& buffer, std::uint64_t offset,
                                        std::span<const std::byte> bytes) {
    const std::scoped_lock lock(state_->mutex);
    if ((offset | bytes.size()) % sizeof(std::uint32_t) != 0 ||
        state_->small_bytes + bytes.size() > most_small_bytes) {
        return bytes.empty();
    }
    state_->small_writes.push_back({buffer.allocation(), offset, {bytes.begin(), bytes.end()}});
    state_->small_bytes += bytes.size();
    return true;
}

const Pipeline& compiled(const Pipeline& pipeline) {
    translating_errors([&] { pipeline.wait(); });
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): only a device holds pipelines.
    return pipeline;
}

const Pipeline& Device::pipeline(const std::string& shader, const Constants& constants) {
    return compiled(start_pipeline(shader, constants));
}

const Pipeline& Device::start_pipeline(const std::string& shader, const Constants& constants) {
    Constants all = constants;
    all.emplace("runs_on_cpu", suits_cpu());
    return translating_errors(
        [&]() -> const Pipeline& { return state_->pipelines.pipeline(shader, all); });
}

std::span<const std::byte> Device::remembered(const std::string& shader, std::string_view name,
                                              const Computation& compute) {
    return state_->pipelines.remembered(shader, name, compute);
}

Submission Device::submit(const std::function<void(Commands&)>& record) {
    Lane& lane = is_beside_frames ? state_->beside_frames : state_->frames;
    const auto lock = state_->retire_until(
        [&] { return std::ranges::count(state_->pending, &lane.next()) == 0; });
    Frame& frame = lane.next();
    state_->using_the_queue([&] {
        frame.begin(state_->barrier_rule);
        try {
            state_->record_small_writes(frame);
            Commands commands(frame);
            record(commands);
            state_->latest = frame.submit();
        } catch (...) {
            frame.abandon();
            throw;
        }
    });
    state_->pending.push_back(&frame);
    state_->small_writes.clear();
    state_->small_bytes = 0;
    lane.advance();
    return state_->latest;
}

void Device::beside_frames(const std::function<void()>& submit_some) {
    const bool before = std::exchange(is_beside_frames, true);
    try {
        submit_some();
    } catch (...) {
        is_beside_frames = before;
        throw;
    }
    is_beside_frames = before;
}

const SubmissionResult& Device::wait(const Submission& submission) {
    state_->retire_until([&] { return submission->done; });
    return *submission;
}

void Device::wait_idle() {
    std::unique_lock lock(state_->mutex);
    if (const Submission latest = state_->latest) {
        lock.unlock();
        wait(latest);
    }
}

} // namespace luxel::gpu
