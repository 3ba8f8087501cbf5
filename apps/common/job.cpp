#include "job.hpp"

#include "console.hpp"
#include "idle_options.hpp"
#include "luxel/error.hpp"
#include "luxel/file_facts.hpp"
#include "luxel/output_file.hpp"
#include "luxel/stopwatch.hpp"
#include "user_folders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <iterator>
#include <thread>
#include <utility>

namespace luxel::cli {
namespace {

namespace fs = std::filesystem;

/// Unlike std::async's, this future can be dropped without waiting for a slow driver.
std::future<Device> open_device_meanwhile(const DeviceOptions& options) {
    std::packaged_task<Device()> task([options] { return open_device(options); });
    std::future<Device> device = task.get_future();
    std::thread(std::move(task)).detach();
    return device;
}

fs::path identity(const fs::path& file) {
    std::error_code unresolved;
    const fs::path resolved = fs::weakly_canonical(fs::current_path() / file, unresolved);
    return unresolved ? file : resolved;
}

void check_is_spared(const fs::path& file, std::span<const fs::path> outputs) {
    const auto output = std::ranges::find(outputs, identity(file), identity);
    if (output != outputs.end()) {
        throw InputError(fmt::format("{}: cannot write: it is also an input or another output",
                                     output->string()));
    }
}

/// With the images that a glTF or MTL file names but does not use.
void check_are_spared(std::span<const fs::path> inputs, std::span<const fs::path> outputs) {
    std::error_code missing;
    const auto exists = [&](const fs::path& file) { return fs::exists(file, missing); };
    const bool replaces = std::ranges::any_of(outputs, exists);
    for (const fs::path& input : inputs) {
        check_is_spared(input, outputs);
        for (const fs::path& named : replaces ? files_named_by(input) : std::vector<fs::path>()) {
            check_is_spared(named, outputs);
        }
    }
}

} // namespace

void check_replaces_only_a_report(const fs::path& report) {
    std::error_code missing;
    if (!fs::is_regular_file(report, missing) || fs::is_empty(report, missing) ||
        fs::equivalent(report, "/dev/stdout", missing) ||
        fs::equivalent(report, "/dev/stderr", missing)) {
        return;
    }
    constexpr std::string_view opening = "{\n  \"device\": ";
    std::string text(opening.size(), '\0');
    std::ifstream(report, std::ios::binary).read(text.data(), std::ssize(text));
    if (text != opening) {
        throw InputError(fmt::format(
            "{}: cannot write: it exists, and is no report; --report needs a name of its own",
            report.string()));
    }
}

void check_outputs(std::span<const fs::path> outputs, std::span<const fs::path> inputs) {
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        check_output_path(outputs[index]);
        check_is_spared(outputs[index], outputs.subspan(index + 1));
    }
    check_are_spared(inputs, outputs);
}

Device open_device(DeviceOptions options) {
    options.cache_folder = cache_folder();
    return Device(options);
}

bool is_fallback(const Device& device, const DeviceOptions& options) {
    return device.info().kind == DeviceKind::cpu && options.selector.empty();
}

void announce_fallback(const Device& device) {
    print_message(fmt::format("no usable GPU, so this runs on the CPU, on {}", device.info().name));
}

Job prepare_job(const RenderOptions& options, std::span<const fs::path> outputs,
                Workload (*workload_for)(DeviceKind), const SettingsCheck& check) {
    check_outputs(outputs, {});
    for (const fs::path& input : input_files(options)) {
        check_is_spared(input, outputs);
    }
    if (options.report) {
        check_replaces_only_a_report(*options.report);
    }
    check_consistency(options);
    std::future<Device> opening = open_device_meanwhile(options.device);

    const Stopwatch loading;
    auto [scene, files] = load_listing_files(options.scene);
    const double load_seconds = loading.seconds();
    check_are_spared(files, outputs);
    check_load_options(options.scene, files);
    RenderSettings settings = resolve_settings(options, scene);
    if (check) {
        check(settings);
    }

    Device device = opening.get();
    if (is_fallback(device, options.device)) {
        announce_fallback(device);
    }
    const Workload workload = workload_for(device.info().kind);
    const RenderChoices choices = options.choices.over(scene.choices());
    const glm::uvec2 size = choices.size.value_or(workload.size);
    settings.width = size.x;
    settings.height = size.y;
    const std::uint32_t samples =
        choices.samples.value_or(settings.noise ? most_adaptive_samples : workload.samples);
    return {.scene = std::move(scene),
            .settings = std::move(settings),
            .samples = samples,
            .exposure = choices.exposure,
            .tone_map = choices.tone_map.value_or(DisplaySettings().tone_map),
            .device = std::move(device),
            .load_seconds = load_seconds};
}

} // namespace luxel::cli
