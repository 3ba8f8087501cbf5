#include "batch/studio.hpp"

#include "console.hpp"
#include "job.hpp"
#include "luxel/error.hpp"
#include "luxel/image_metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace luxel::cli {
namespace {

/// Vulkan alone cannot tell: a container often has the GPU without its Vulkan driver.
std::optional<std::string> sign_of_a_gpu() {
    for (const DeviceInfo& device : list_devices()) {
        if (device.kind != DeviceKind::cpu) {
            return fmt::format("{} {}", device.name,
                               device.unusable_because.empty() ? "is hidden by CUDA_VISIBLE_DEVICES"
                                                               : device.unusable_because);
        }
    }
    const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
    if (visible != nullptr && *visible != '\0' && *visible != '-' &&
        std::string_view(visible) != "NoDevFiles") {
        return "CUDA_VISIBLE_DEVICES names one, but no Vulkan driver offers it";
    }
    constexpr int first_render_node = 128;
    std::vector<std::string> nodes{"/dev/nvidiactl", "/dev/kfd", "/dev/dxg"};
    for (int index = 0; index < 64; ++index) {
        nodes.push_back(fmt::format("/dev/dri/renderD{}", first_render_node + index));
    }
    for (const std::string& node : nodes) {
        if (std::error_code missing; std::filesystem::exists(node, missing)) {
            return fmt::format("{} exists, but no Vulkan driver offers it", node);
        }
    }
    return std::nullopt;
}

} // namespace

Device open_without_fallback(const DeviceOptions& options) {
    Device device = open_device(options);
    if (is_fallback(device, options)) {
        if (const std::optional<std::string> sign = sign_of_a_gpu()) {
            throw DeviceError(fmt::format("this machine has a GPU that cannot be used: {}. A batch "
                                          "runs on the CPU here only with --device cpu",
                                          *sign));
        }
        announce_fallback(device);
    }
    return device;
}

Studio::Studio(Device device, const TracerSettings& tracer, BatchReport& report)
    : device_(std::move(device)), tracer_(tracer), renderer_(device_, tracer_), report_(&report) {}

void Studio::build(const Shot& shot) {
    if (shot.metering && shot.metering != metered_) {
        metered_exposure_ = report_->time("meter", [&] { return meter(*shot.metering); });
    }
    metered_ = shot.metering;
    report_->time("build", [&] { set_up(shot.setup); });
}

void Studio::sample(const Shot& shot, Checkpoint& checkpoint,
                    const std::function<void(double)>& show) {
    if (checkpoint.exists()) {
        try {
            checkpoint.resume(renderer_, shot.samples);
        } catch (const InputError& error) {
            print_message(fmt::format("warning: {}; the picture starts again", error.what()));
            set_up(shot.setup);
        }
    }
    report_->time("render", [&] { add_samples(renderer_, shot.samples, {}, checkpoint, show); });
}

Picture Studio::read(const Shot& shot) {
    PictureRequest request = shot.request;
    if (shot.metering) {
        request.exposure = metered_exposure_;
    }
    return report_->time("read",
                         [&] { return read_picture(renderer_, shot.setup.settings, request); });
}

void Studio::set_up(const Setup& setup) {
    try {
        renderer_.set_scene(setup.scene, setup.settings);
    } catch (const BudgetError&) {
        // A renderer holds its last scene until the next one fits beside it.
        renderer_ = Renderer(device_, tracer_);
        renderer_.set_scene(setup.scene, setup.settings);
    }
}

float Studio::meter(const Metering& metering) {
    constexpr std::uint32_t samples = 16;
    Image stack;
    for (const Setup& setup : metering) {
        set_up(setup);
        renderer_.render(samples);
        const Image image = renderer_.aov(Aov::noisy);
        stack.width = image.width;
        stack.channels = image.channels;
        stack.height += image.height;
        stack.values.insert(stack.values.end(), image.values.begin(), image.values.end());
    }
    return automatic_exposure(stack);
}

} // namespace luxel::cli
