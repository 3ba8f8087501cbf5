#include "gpu/device.hpp"

#include "core/require.hpp"
#include "gpu/frame.hpp"
#include "gpu/pipeline.hpp"
#include "gpu/shader_library.hpp"

#include <algorithm>
#include <cstring>
#include <deque>

namespace luxel::gpu {
namespace {

constexpr std::size_t submissions_beside_frames = 2 * frames_in_flight;
constexpr std::uint32_t parameters_of_a_frame = 64 * 1024;
constexpr std::uint32_t parameters_beside_frames = 8 * 1024;

/// Frames that take turns, so that so many submissions of one kind are in flight at most.
struct Lane {
    [[nodiscard]] Frame& next() { return frames[submissions % frames.size()]; }

    std::deque<Frame> frames;
    std::size_t submissions = 0;
};

std::filesystem::path existing(const std::filesystem::path& shader_folder) {
    if (!shader_folder.empty() && !std::filesystem::is_directory(shader_folder)) {
        throw InputError(shader_folder.string() + ": no such shader folder");
    }
    return shader_folder;
}

} // namespace

struct Device::State {
    template <typename Source>
    explicit State(const Source& source)
        : shader_folder(existing(source.shader_folder)), cache_folder(source.cache_folder),
          context(std::make_shared<Context>(source)),
          parameters(std::make_shared<Allocation>(
              context,
              (frames_in_flight * parameters_of_a_frame) +
                  (submissions_beside_frames * parameters_beside_frames),
              BufferInfo{"shader parameters", Category::staging, Memory::parameters})) {
        std::uint32_t first = 0;
        const auto fill = [&](Lane& empty, std::size_t count, std::uint32_t bytes) {
            for (; empty.frames.size() < count; first += bytes) {
                empty.frames.emplace_back(context, Frame::Parameters{parameters, first, bytes});
            }
        };
        fill(frames, frames_in_flight, parameters_of_a_frame);
        fill(beside_frames, submissions_beside_frames, parameters_beside_frames);
    }

    template <typename Condition> void retire_until(const Condition& holds) {
        translating_errors([&] {
            for (; !holds(); pending.pop_front()) {
                pending.front()->retire();
            }
        });
    }

    /// Transfers go in pieces, so that they fit beside what they fill.
    [[nodiscard]] std::uint64_t transfer_piece() const {
        return std::clamp<std::uint64_t>(context->ledger.headroom() / 2, 1U << 16U, 1U << 23U);
    }

    /// Those that the shader has, so that no other makes it compile again.
    [[nodiscard]] Constants constants_of(const std::string& shader, Constants constants) {
        if (!reflections.contains(shader)) {
            reflections[shader] = reflect(load_shader(shader, shader_folder));
        }
        const auto& wanted = reflections[shader].constants;
        std::erase_if(constants, [&](const auto& entry) {
            return std::ranges::count(wanted, entry.first, &Reflection::Constant::name) == 0;
        });
        return constants;
    }

    std::filesystem::path shader_folder;
    std::filesystem::path cache_folder;
    std::map<std::string, Reflection> reflections;
    std::shared_ptr<Context> context;
    Buffer parameters;
    std::map<std::pair<std::string, Constants>, Pipeline> pipelines;
    Lane frames;
    Lane beside_frames;
    Lane* lane = &frames;
    /// Oldest first.
    std::deque<Frame*> pending;
    BarrierRule barrier_rule = wait_for_hazards;
};

Device::Device(const DeviceOptions& options) {
    check_selector(options.selector);
    state_ = translating_errors([&] { return std::make_unique<State>(options); });
}

Device::Device(const vulkan::HostDevice& host) {
    require(host.device != VK_NULL_HANDLE && host.queue != VK_NULL_HANDLE,
            "the host's device or queue is null");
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

const std::shared_ptr<Context>& Device::context() const {
    return state_->context;
}

void Device::set_barrier_rule(BarrierRule rule) {
    state_->barrier_rule = rule;
}

Buffer Device::create_buffer(std::uint64_t bytes, const BufferInfo& info) {
    return translating_errors(
        [&] { return Buffer(std::make_shared<Allocation>(state_->context, bytes, info)); });
}

void Device::write(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
    const Buffer staging = create_buffer(std::min(bytes.size(), state_->transfer_piece()),
                                         {"an upload", Category::staging, Memory::upload});
    for (std::uint64_t done = 0; done < bytes.size(); done += staging.size()) {
        const std::uint64_t size = std::min(staging.size(), bytes.size() - done);
        std::memcpy(staging.mapped().data(), &bytes[done], size);
        wait(submit([&](Commands& commands) {
            commands.copy(staging, buffer, {.to_offset = offset + done, .size = size});
        }));
    }
}

void Device::read(const Buffer& buffer, std::uint64_t offset, std::span<std::byte> bytes) {
    const Buffer staging = create_buffer(std::min(bytes.size(), state_->transfer_piece()),
                                         {"a download", Category::staging, Memory::readback});
    for (std::uint64_t done = 0; done < bytes.size(); done += staging.size()) {
        const std::uint64_t size = std::min(staging.size(), bytes.size() - done);
        wait(submit([&](Commands& commands) {
            commands.copy(buffer, staging, {.from_offset = offset + done, .size = size});
        }));
        std::memcpy(&bytes[done], staging.mapped().data(), size);
    }
}

const Pipeline& Device::pipeline(const std::string& shader, const Constants& constants) {
    const std::pair key{shader, state_->constants_of(shader, constants)};
    if (!state_->pipelines.contains(key)) {
        const auto spirv = load_shader(shader, state_->shader_folder);
        translating_errors([&] {
            state_->pipelines.try_emplace(
                key, state_->context,
                Pipeline::Info{spirv, constants, state_->parameters, state_->cache_folder});
        });
    }
    return state_->pipelines.at(key);
}

Submission Device::submit(const std::function<void(Commands&)>& record) {
    Frame& frame = state_->lane->next();
    state_->retire_until([&] { return std::ranges::count(state_->pending, &frame) == 0; });
    return translating_errors([&] {
        frame.begin(state_->barrier_rule);
        try {
            Commands commands(frame);
            record(commands);
            Submission submission = frame.submit();
            state_->pending.push_back(&frame);
            ++state_->lane->submissions;
            return submission;
        } catch (...) {
            frame.abandon();
            throw;
        }
    });
}

void Device::beside_frames(const std::function<void()>& submit_some) {
    Lane* const before = std::exchange(state_->lane, &state_->beside_frames);
    try {
        submit_some();
    } catch (...) {
        state_->lane = before;
        throw;
    }
    state_->lane = before;
}

const SubmissionResult& Device::wait(const Submission& submission) {
    state_->retire_until([&] { return submission->done; });
    return *submission;
}

void Device::wait_idle() {
    state_->retire_until([&] { return state_->pending.empty(); });
}

} // namespace luxel::gpu
