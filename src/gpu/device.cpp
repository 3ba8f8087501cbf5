#include "gpu/device.hpp"

#include "gpu/frame.hpp"
#include "gpu/pipeline.hpp"
#include "gpu/shader_library.hpp"

#include <algorithm>
#include <cstring>
#include <deque>

namespace luxel::gpu {

struct Device::State {
    explicit State(DeviceOptions device_options)
        : options(std::move(device_options)), context(std::make_shared<Context>(options)),
          queue(context->device.getQueue(context->capabilities.queue_family(), 0)),
          parameters(std::make_shared<Allocation>(
              context, frames_in_flight * Frame::parameter_bytes,
              BufferInfo{"shader parameters", Category::staging, Memory::parameters})) {
        for (std::uint32_t index = 0; index < frames_in_flight; ++index) {
            frames.emplace_back(context, parameters, index * Frame::parameter_bytes);
        }
    }

    /// Oldest first.
    Frame& frame(std::size_t age_rank) { return frames[(submissions + age_rank) % frames.size()]; }

    /// Transfers go in pieces, so that they fit beside what they fill.
    [[nodiscard]] std::uint64_t transfer_piece() const {
        return std::clamp<std::uint64_t>(context->ledger.headroom() / 2, 1U << 16U, 1U << 23U);
    }

    /// Those that the shader has, so that no other makes it compile again.
    [[nodiscard]] Constants constants_of(const std::string& shader, Constants constants) {
        if (!reflections.contains(shader)) {
            reflections[shader] = reflect(load_shader(shader, options.shader_folder));
        }
        const auto& wanted = reflections[shader].constants;
        std::erase_if(constants, [&](const auto& entry) {
            return std::ranges::count(wanted, entry.first, &Reflection::Constant::name) == 0;
        });
        return constants;
    }

    DeviceOptions options;
    std::map<std::string, Reflection> reflections;
    std::shared_ptr<Context> context;
    vk::raii::Queue queue;
    Buffer parameters;
    std::map<std::pair<std::string, Constants>, Pipeline> pipelines;
    std::deque<Frame> frames;
    std::size_t submissions = 0;
    BarrierRule barrier_rule = wait_for_hazards;
};

Device::Device(const DeviceOptions& options) {
    check_selector(options.selector);
    if (!options.shader_folder.empty() && !std::filesystem::is_directory(options.shader_folder)) {
        throw InputError(options.shader_folder.string() + ": no such shader folder");
    }
    state_ = translating_errors([&] { return std::make_unique<State>(options); });
}

Device::~Device() {
    // The C call: a lost device is no reason to throw here.
    const vk::raii::Device& device = state_->context->device;
    device.getDispatcher()->vkDeviceWaitIdle(*device);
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
        const auto spirv = load_shader(shader, state_->options.shader_folder);
        translating_errors([&] {
            state_->pipelines.try_emplace(
                key, state_->context,
                Pipeline::Info{spirv, constants, state_->parameters, state_->options.cache_folder});
        });
    }
    return state_->pipelines.at(key);
}

Submission Device::submit(const std::function<void(Commands&)>& record) {
    return translating_errors([&] {
        Frame& frame = state_->frame(0);
        frame.begin(state_->barrier_rule);
        try {
            Commands commands(frame);
            record(commands);
            Submission submission = frame.submit(state_->queue);
            ++state_->submissions;
            return submission;
        } catch (...) {
            frame.abandon();
            throw;
        }
    });
}

const SubmissionResult& Device::wait(const Submission& submission) {
    for (std::size_t rank = 0; !submission->done; ++rank) {
        translating_errors([&] { state_->frame(rank).retire(); });
    }
    return *submission;
}

void Device::wait_idle() {
    for (Frame& frame : state_->frames) {
        translating_errors([&] { frame.retire(); });
    }
}

} // namespace luxel::gpu
