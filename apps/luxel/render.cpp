#include "commands.hpp"
#include "console.hpp"
#include "job.hpp"
#include "json.hpp"
#include "luxel/error.hpp"
#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/output_file.hpp"
#include "luxel/stopwatch.hpp"
#include "names.hpp"
#include "playback.hpp"
#include "process_time.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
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

std::string channel_names(Aov aov) {
    switch (aov) {
    case Aov::normal:
    case Aov::motion:
    case Aov::shading_normal:
    case Aov::packed_normal:
        return "XYZ";
    case Aov::depth:
    case Aov::view_depth:
        return "Z";
    case Aov::instance:
    case Aov::material:
    case Aov::alpha:
    case Aov::samples:
    case Aov::age:
    case Aov::restart:
    case Aov::diffuse_distance:
    case Aov::specular_distance:
    case Aov::mirror_distance:
    case Aov::roughness:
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
        for (const Aov aov : command.options.aovs) {
            paths.push_back(aov_file(command.output, aov));
        }
    }
    if (command.options.report) {
        paths.push_back(*command.options.report);
    }
    return paths;
}

std::uint32_t frame_count(const RenderOptions& options, const Job& job) {
    constexpr double usual_frames = 64.0;
    const Timeline& timeline = job.scene.timeline();
    const double whole =
        timeline.duration() > 0.0
            ? std::min(std::ceil(timeline.duration() * timeline.frame_rate()) + 1.0, 1e9)
            : usual_frames;
    return options.choices.over(job.scene.choices())
        .frames.value_or(job.settings.mode == Mode::realtime ? static_cast<std::uint32_t>(whole)
                                                             : 1);
}

std::string describe_work(const RenderSettings& settings, std::uint32_t count) {
    return fmt::format("{}x{}, {} {}", settings.width, settings.height, count,
                       settings.mode == Mode::realtime ? "frames" : "spp");
}

void add_samples(Renderer& renderer, std::uint32_t samples, double most_seconds,
                 const Stopwatch& rendering, ProgressBar& bar) {
    renderer.render(samples - 1, [&](double fraction) {
        const double time_spent = rendering.seconds() / most_seconds;
        bar.show(std::min(1.0, std::max(time_spent, (1 + (fraction * (samples - 1))) / samples)));
        return time_spent < 1.0;
    });
}

std::uint32_t sample_count(const RenderOptions& options, const Job& job) {
    return options.time_limit && !options.choices.samples
               ? std::numeric_limits<std::uint32_t>::max()
               : job.samples;
}

void add_frames(Renderer& renderer, Playback& playback, std::uint32_t frames, ProgressBar& bar) {
    for (std::uint32_t frame = 1; frame < frames; ++frame) {
        renderer.update(playback.advance_to(frame));
        renderer.queue_frame();
        bar.show(static_cast<double>(frame) / frames);
    }
    if (renderer.shown_scene().version() != playback.scene().version()) {
        throw BudgetError("the budget has no room for the timeline's last edits");
    }
    renderer.render(0);
}

/// The first sample or frame goes alone, to be timed. That changes no bit of the picture.
RenderResult render_picture(Renderer& renderer, const Job& job, const RenderOptions& options) {
    const bool is_realtime = job.settings.mode == Mode::realtime;
    const std::uint32_t frames = frame_count(options, job);
    Playback playback(job.scene, job.settings, options);
    if (!is_realtime) {
        playback.advance_to(frames - 1);
    }
    renderer.set_scene(playback.scene(), playback.settings());

    ProgressBar bar(options.time_limit
                        ? fmt::format("up to {} s", *options.time_limit)
                        : describe_work(job.settings, is_realtime ? frames : job.samples));
    const Stopwatch rendering;
    renderer.render(1);
    const double first_sample_seconds = seconds_since_process_start();
    if (is_realtime) {
        add_frames(renderer, playback, frames, bar);
    } else {
        add_samples(renderer, sample_count(options, job),
                    options.time_limit.value_or(std::numeric_limits<double>::infinity()), rendering,
                    bar);
    }
    return {.device = job.device.info(),
            .tracer = renderer.tracer(),
            .settings = playback.settings(),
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
        files.add(command.output, encode_layers(renderer, command.options.aovs));
        return std::nullopt;
    }
    for (const Aov aov : command.options.aovs) {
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

/// If the denoiser fails, the samples are kept under another name.
void denoise(Renderer& renderer, const Path& output) {
    try {
        std::ignore = renderer.image();
    } catch (const InputError& error) {
        const Path kept = aov_file(output, Aov::noisy);
        write_file(kept, encode_pfm(renderer.aov(Aov::noisy)));
        throw InputError(
            fmt::format("{}; the noisy picture is in {}", error.what(), kept.string()));
    }
}

} // namespace

void run(const RenderCommand& command) {
    const RenderOptions& options = command.options;
    Job job = prepare_job(options, output_paths(command), picture_workload);

    Renderer renderer(job.device, options.tracer);
    RenderResult result = render_picture(renderer, job, options);

    if (job.settings.denoiser == Denoiser::oidn) {
        denoise(renderer, command.output);
    }

    OutputFiles files;
    result.exposure = add_images(files, renderer, command, job);
    result.stats = renderer.stats();
    result.memory = job.device.memory();
    if (options.report) {
        files.add(*options.report, json_text(result));
    }
    files.commit();

    print_message(
        fmt::format("wrote {}: {}, {:.1f} s on {}{}", command.output.string(),
                    describe_work(job.settings, result.stats.samples), result.render_seconds,
                    result.device.name,
                    result.exposure ? fmt::format(", exposure {:.2f}", *result.exposure) : ""));
}

} // namespace luxel::cli
