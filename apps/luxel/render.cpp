#include "commands.hpp"
#include "console.hpp"
#include "job.hpp"
#include "json.hpp"
#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/output_file.hpp"
#include "luxel/stopwatch.hpp"
#include "names.hpp"
#include "process_time.hpp"

#include <fmt/core.h>

#include <utility>

namespace luxel::cli {
namespace {

using Path = std::filesystem::path;

/// A clean picture within seconds on a GPU, and within about a minute on two CPU cores.
Workload picture_workload(DeviceKind kind) {
    switch (kind) {
    case DeviceKind::cpu:
        return {.size = {960, 540}, .samples = 64};
    case DeviceKind::integrated:
        return {.size = {1280, 720}, .samples = 256};
    default:
        return {.size = {1920, 1080}, .samples = 1024};
    }
}

bool needs_split_light(Aov aov) {
    return aov == Aov::sun || aov == Aov::sky || aov == Aov::indirect;
}

std::string channel_names(Aov aov) {
    switch (aov) {
    case Aov::normal:
        return "XYZ";
    case Aov::depth:
        return "Z";
    case Aov::instance:
    case Aov::material:
        return "Y";
    default:
        return "RGB";
    }
}

Path aov_file(Path output, Aov aov) {
    return output.replace_extension(fmt::format("{}.pfm", name_of(aov, aov_names)));
}

std::vector<Path> output_paths(const RenderCommand& command) {
    std::vector<Path> paths{command.output};
    if (image_format(command.output) != ImageFormat::exr) {
        for (const Aov aov : command.aovs) {
            paths.push_back(aov_file(command.output, aov));
        }
    }
    if (command.options.report) {
        paths.push_back(*command.options.report);
    }
    return paths;
}

/// The first sample goes alone, to be timed. That changes no bit of the picture.
RenderResult render_samples(Renderer& renderer, const Job& job) {
    ProgressBar bar(
        fmt::format("{}x{}, {} spp", job.settings.width, job.settings.height, job.samples));
    const auto add = [&](std::uint32_t done, std::uint32_t samples) {
        renderer.render(samples, [&](double fraction) {
            bar.show((done + (fraction * samples)) / job.samples);
            return true;
        });
    };
    const Stopwatch rendering;
    add(0, 1);
    const double first_sample_seconds = seconds_since_process_start();
    add(1, job.samples - 1);
    return {.device = job.device.info(),
            .tracer = renderer.tracer(),
            .settings = job.settings,
            .load_seconds = job.load_seconds,
            .first_sample_seconds = first_sample_seconds,
            .render_seconds = rendering.seconds()};
}

std::string encode_layers(Renderer& renderer, const std::set<Aov>& aovs) {
    std::vector<ImageLayer> layers;
    layers.push_back({.image = renderer.image()});
    for (const Aov aov : aovs) {
        layers.push_back({.name = std::string(name_of(aov, aov_names)),
                          .channel_names = channel_names(aov),
                          .image = renderer.aov(aov)});
    }
    return encode_exr(layers);
}

/// Returns the exposure, if one was applied.
std::optional<float> add_images(OutputFiles& files, Renderer& renderer,
                                const RenderCommand& command, const Job& job) {
    const ImageFormat format = image_format(command.output);
    if (format == ImageFormat::exr) {
        files.add(command.output, encode_layers(renderer, command.aovs));
        return std::nullopt;
    }
    for (const Aov aov : command.aovs) {
        files.add(aov_file(command.output, aov), encode_pfm(renderer.aov(aov)));
    }
    if (format == ImageFormat::pfm) {
        files.add(command.output, encode_pfm(renderer.image()));
        return std::nullopt;
    }
    const DisplaySettings display{.exposure = job.exposure ? *job.exposure
                                                           : automatic_exposure(renderer.image()),
                                  .tone_map = job.tone_map};
    files.add(command.output, encode_png(renderer.display_image(display)));
    return display.exposure;
}

} // namespace

void run(const RenderCommand& command) {
    const RenderOptions& options = command.options;
    Job job = prepare_job(options, output_paths(command), picture_workload);
    job.settings.split_light = std::ranges::any_of(command.aovs, needs_split_light);

    Renderer renderer(job.device, options.tracer);
    renderer.set_scene(job.scene, job.settings);
    RenderResult result = render_samples(renderer, job);

    OutputFiles files;
    result.exposure = add_images(files, renderer, command, job);
    result.stats = renderer.stats();
    result.memory = job.device.memory();
    if (options.report) {
        files.add(*options.report, json_text(result));
    }
    files.commit();

    print_message(fmt::format(
        "wrote {}: {}x{}, {} spp, {:.1f} s on {}{}", command.output.string(), job.settings.width,
        job.settings.height, job.samples, result.render_seconds, result.device.name,
        result.exposure ? fmt::format(", exposure {:.2f}", *result.exposure) : ""));
}

} // namespace luxel::cli
