#include "commands.hpp"
#include "console.hpp"
#include "idle_options.hpp"
#include "interruption.hpp"
#include "job.hpp"
#include "json.hpp"
#include "luxel/error.hpp"
#include "luxel/stills.hpp"
#include "luxel/stopwatch.hpp"
#include "part.hpp"
#include "picture.hpp"
#include "playback.hpp"
#include "process_time.hpp"
#include "sampling.hpp"
#include "spare_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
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

std::vector<Path> output_paths(const RenderCommand& command) {
    std::vector<Path> paths = picture_paths({.file = command.output, .aovs = command.options.aovs});
    if (command.options.report) {
        paths.push_back(*command.options.report);
    }
    return paths;
}

/// Throws an InputError unless the parts would add up to the whole picture.
void check_can_be_shared(const RenderCommand& command, const RenderSettings& settings) {
    const auto require = [](bool holds, std::string_view cause) {
        if (!holds) {
            throw InputError(fmt::format("--shard: {}", cause));
        }
    };
    require(image_format(command.output) == ImageFormat::exr, "a part must be an .exr file");
    require(settings.mode == Mode::reference, "only --mode reference has samples to share");
    require(!settings.noise, "adaptive sampling cannot be shared; use --spp with --noise off");
    require(!command.options.time_limit, "--time-limit cannot be shared; use --spp");
    require(settings.denoiser == Denoiser::none,
            "denoised parts do not add up to the denoised picture; use --denoise none");
}

/// Leaves the job with the shard's own samples, and returns the count of all.
std::uint32_t take_share(Job& job, const Shard& shard) {
    if (job.samples < shard.count) {
        throw InputError(fmt::format("--shard: {} spp cannot be shared among {} parts", job.samples,
                                     shard.count));
    }
    const Range share = shard.share_of(job.samples);
    job.settings.first_sample = static_cast<std::uint32_t>(share.begin);
    return std::exchange(job.samples, static_cast<std::uint32_t>(share.size()));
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
    return fmt::format("{}x{}, {}{} {}", settings.width, settings.height,
                       settings.noise ? "up to " : "", count,
                       settings.mode == Mode::realtime ? "frames" : "spp");
}

// The first sample or frame goes alone, to be timed. That changes no bit of the picture. These two
// return when it was done.

double render_frames(Renderer& renderer, Playback& playback, std::uint32_t frames) {
    ProgressBar bar(describe_work(playback.settings(), frames));
    renderer.render(1);
    const double first_frame_seconds = seconds_since_process_start();
    for (std::uint32_t frame = 1; frame < frames; ++frame) {
        renderer.update(playback.advance_to(frame));
        renderer.queue_frame();
        bar.show(static_cast<double>(frame) / frames);
    }
    if (renderer.shown_scene().version() != playback.scene().version()) {
        throw BudgetError("the budget has no room for the timeline's last edits");
    }
    renderer.render(0);
    return first_frame_seconds;
}

double render_samples(Renderer& renderer, const Job& job, const RenderCommand& command,
                      Checkpoint& checkpoint) {
    const RenderOptions& options = command.options;
    const std::uint32_t samples = options.time_limit && !options.choices.samples
                                      ? std::numeric_limits<std::uint32_t>::max()
                                      : job.samples;
    const std::string file = checkpoint.file();
    if (command.checkpoint.resumes && checkpoint.exists()) {
        checkpoint.resume(renderer, samples);
    } else if (command.checkpoint.resumes) {
        print_message(fmt::format("there is no {}, so this starts from the beginning", file));
    } else if (checkpoint.exists()) {
        print_message(
            fmt::format("warning: {} is from an earlier run; --resume would go on from it", file));
    }

    ProgressBar bar(options.time_limit ? fmt::format("up to {} s", *options.time_limit)
                                       : describe_work(job.settings, samples));
    const Stopwatch first;
    // It costs a large picture one more trip to the device, so only a report gets it.
    renderer.render(options.report && renderer.stats().samples == 0 ? 1 : 0);
    const double first_sample_seconds = seconds_since_process_start();
    const auto time_left =
        options.time_limit ? std::optional(*options.time_limit - first.seconds()) : std::nullopt;
    add_samples(renderer, samples, time_left, checkpoint, [&](double done) { bar.show(done); });
    return first_sample_seconds;
}

RenderResult render_picture(Renderer& renderer, const Job& job, const RenderCommand& command,
                            Checkpoint& checkpoint) {
    const bool is_realtime = job.settings.mode == Mode::realtime;
    const std::uint32_t frames = frame_count(command.options, job);
    Playback playback(job.scene, job.settings, command.options);
    if (!is_realtime) {
        playback.advance_to(frames - 1);
    }
    renderer.set_scene(playback.scene(), playback.settings());

    const Stopwatch rendering;
    const double first_sample_seconds = is_realtime
                                            ? render_frames(renderer, playback, frames)
                                            : render_samples(renderer, job, command, checkpoint);
    return {.device = job.device.info(),
            .tracer = renderer.tracer(),
            .settings = playback.settings(),
            .load_seconds = job.load_seconds,
            .first_sample_seconds = first_sample_seconds,
            .render_seconds = rendering.seconds()};
}

void print_summary(const Path& output, const RenderResult& result) {
    const RenderStats& stats = result.stats;
    if (result.settings.noise && !stats.has_converged) {
        print_message("sampling stopped at its limit before every tile had met --noise");
    }
    print_message(fmt::format(
        "wrote {}: {}{}, {:.1f} s on {}{}", output.string(),
        describe_work(result.settings, stats.samples),
        result.settings.noise ? fmt::format(" and {:.1f} on average", stats.mean_samples) : "",
        result.render_seconds, result.device.name,
        result.exposure ? fmt::format(", exposure {:.2f}", *result.exposure) : ""));
}

/// Throws an InputError for options that the settings leave no room for.
void check_options(const RenderCommand& command, const RenderSettings& settings) {
    const RenderChoices& choices = command.options.choices;
    std::ignore = picture_paths({.file = command.output,
                                 .aovs = command.options.aovs,
                                 .has_alpha = settings.background != Background::sky});
    if (command.shard) {
        check_can_be_shared(command, settings);
    } else {
        check_display_options(choices, command.output);
    }
    check_picture_options(command.options, settings);
    if (settings.mode == Mode::reference) {
        warn_of_realtime_options(choices);
        return;
    }
    const std::optional<double>& seconds = command.checkpoint.seconds;
    if (command.checkpoint.resumes) {
        throw InputError("--resume: only --mode reference keeps a checkpoint");
    }
    warn_of_idle(seconds && seconds != CheckpointOptions::usual_seconds, "--checkpoint",
                 "in realtime");
}

/// Also completes `result`. `all_samples` are those of all the picture's shards.
std::vector<EncodedFile> encode_outputs(Renderer& renderer, const Job& job,
                                        const RenderCommand& command, std::uint32_t all_samples,
                                        RenderResult& result) {
    Picture picture = read_picture(renderer, job.settings,
                                   {.file = command.output,
                                    .aovs = command.options.aovs,
                                    .exposure = job.exposure,
                                    .tone_map = job.tone_map,
                                    .has_alpha = job.settings.background != Background::sky});
    if (command.shard) {
        picture.linear.attributes = attributes_of(
            {.shard = *command.shard,
             .samples = all_samples,
             .picture = LUXEL_VERSION " " + fingerprint(renderer.shown_scene(), result.settings),
             .exposure = job.exposure,
             .tone_map = job.tone_map});
    }
    result.exposure = picture.exposure;
    result.stats = renderer.stats();
    result.memory = job.device.memory();
    std::vector<EncodedFile> files = encode_picture(picture, command.output);
    if (command.options.report) {
        files.push_back({*command.options.report, json_text(result)});
    }
    return files;
}

bool rescue(std::vector<EncodedFile>& files) {
    const std::optional<Path> folder = rescue_in_new_folder([&](const Path& place) {
        for (EncodedFile& file : files) {
            file.path = place / file.path.filename();
        }
        write_files(files);
    });
    if (folder) {
        print_message(fmt::format("the picture is kept in {}", folder->string()));
    }
    return folder.has_value();
}

/// A render that was long enough for a checkpoint outlasts a failure here: as its files on another
/// disk, or else as its samples.
void write_outputs(Renderer& renderer, const Job& job, const RenderCommand& command,
                   std::uint32_t all_samples, Checkpoint& checkpoint, RenderResult& result) {
    const bool is_long = result.render_seconds >=
                         command.checkpoint.seconds.value_or(CheckpointOptions::usual_seconds);
    std::vector<EncodedFile> files;
    try {
        files = encode_outputs(renderer, job, command, all_samples, result);
        write_files(files);
    } catch (const DeviceLostError&) {
        throw;
    } catch (...) {
        const bool is_rescued = is_long && !files.empty() && rescue(files);
        if (is_long && !is_rescued && job.settings.mode == Mode::reference) {
            checkpoint.save(renderer);
        }
        throw;
    }
}

} // namespace

void run(const RenderCommand& command) {
    const RenderOptions& options = command.options;
    Job job =
        prepare_job(options, output_paths(command), picture_workload,
                    [&](const RenderSettings& settings) { check_options(command, settings); });
    const bool is_reference = job.settings.mode == Mode::reference;
    warn_of_idle(is_reference && options.choices.frames && job.scene.timeline().duration() == 0.0,
                 "--frames", "without a timeline or --mode realtime");
    const std::uint32_t all_samples = command.shard ? take_share(job, *command.shard) : job.samples;

    Renderer renderer(job.device, options.tracer);
    Checkpoint checkpoint(command.output, command.checkpoint.seconds);
    // A signal that comes after the last sample waits for the picture to be written.
    std::optional<InterruptionGuard> guard;
    if (is_reference) {
        guard.emplace();
    }
    RenderResult result;
    try {
        result = render_picture(renderer, job, command, checkpoint);
        if (!guard) {
            guard.emplace();
        }
        write_outputs(renderer, job, command, all_samples, checkpoint, result);
    } catch (const Interrupted&) {
        throw;
    } catch (...) {
        if (checkpoint.is_ours()) {
            print_message(checkpoint.advice());
        }
        throw;
    }

    const bool is_cut_short = options.choices.samples && result.stats.samples < job.samples &&
                              !result.stats.has_converged;
    if (is_cut_short && command.checkpoint.resumes) {
        checkpoint.save(renderer);
    } else {
        checkpoint.remove();
    }
    print_summary(command.output, result);
}

} // namespace luxel::cli
