#include "bench/frame_times.hpp"
#include "bench/quality.hpp"
#include "bench/tables.hpp"
#include "bench/tracers.hpp"
#include "console.hpp"
#include "idle_options.hpp"
#include "interruption.hpp"
#include "json.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace luxel::cli {
namespace {

Workload bench_workload(DeviceKind kind) {
    return kind == DeviceKind::cpu ? Workload{.size = {480, 270}, .samples = 4}
                                   : Workload{.size = {1920, 1080}, .samples = 32};
}

bool is_cpu(const Job& job) {
    return job.device.info().kind == DeviceKind::cpu;
}

/// The job with the realtime profile, under what the user and the scene have chosen.
Job as_realtime(Job job, const BenchCommand& command) {
    RenderChoices choices = command.options.choices.over(job.scene.choices());
    choices.mode = Mode::realtime;
    choices.denoiser = command.options.choices.denoiser;
    choices.materials = choices.materials.value_or(MaterialMode::diffuse);
    choices.size = {job.settings.width, job.settings.height};
    RenderSettings settings = choices.settings();
    settings.camera = job.settings.camera;
    settings.environment = job.settings.environment;
    job.settings = settings;
    return job;
}

std::vector<PrimaryRow> sweep_primary(const BenchCommand& command, const Job& job,
                                      const Walk& walk) {
    std::vector<PrimaryRow> rows;
    const auto add = [&](Primary primary, const TracerSettings& tracer) {
        RenderSettings settings = job.settings;
        settings.primary = primary;
        settings.bounces = 0;
        PrimaryRow& row = rows.emplace_back(PrimaryRow{primary, tracer});
        try {
            Renderer renderer(job.device, tracer);
            renderer.set_scene(job.scene, settings);
            row.ms = time_frames(renderer, walk, command.repeats).passes.at("primary").p50;
        } catch (const BudgetError& error) {
            row.refusal = error.what();
        }
    };
    for (const TracerSettings& tracer : settings_to_time(command, job.device.info())) {
        add(Primary::ray, tracer);
    }
    if (job.device.info().can_rasterise) {
        for (const TracerSettings& tracer : granularities(Tracer::automatic)) {
            add(Primary::raster, tracer);
        }
    }
    return rows;
}

/// Reuse that is asked for is set beside none, and beside each of its parts.
std::vector<Reuse> reuses_to_compare(Reuse asked) {
    switch (asked) {
    case Reuse::all:
        return {Reuse::none, Reuse::direct, Reuse::indirect, Reuse::all};
    case Reuse::direct:
    case Reuse::indirect:
        return {Reuse::none, asked};
    default:
        return {asked};
    }
}

void measure_walk(WalkRow& row, const Job& job, const Walk& walk,
                  const std::optional<QualityJudge>& judge, const std::string& name) {
    RenderSettings settings = job.settings;
    settings.reuse = row.reuse;
    try {
        Renderer renderer(job.device, row.tracer);
        row.tracer.tracer = renderer.tracer();
        renderer.set_scene(job.scene, settings);
        row.times = time_frames(renderer, walk, row.frames);
        row.memory = job.device.memory();
        row.edits = time_edits(renderer, walk, (row.frames / 6) + 1);
        if (judge) {
            row.quality = judge->judge(renderer, row.reuse, name);
        }
    } catch (const BudgetError& error) {
        row.refusal = error.what();
    }
}

std::vector<WalkRow> measure_walks(const BenchCommand& command, const Job& job, const Walk& walk,
                                   OutputFiles& files) {
    const std::uint32_t frames =
        command.options.choices.frames.value_or(is_cpu(job) ? 30 : walk.frames_in_loop());
    const std::uint32_t samples = command.reference_samples.value_or(is_cpu(job) ? 128 : 2048);
    std::optional<QualityJudge> judge;
    if (samples > 0) {
        judge.emplace(job, walk, samples, command.picture_folder, files);
    }
    std::vector<WalkRow> rows;
    for_each_shader_folder(command, job, [&](const Job& each, const std::filesystem::path& folder) {
        for (const Tracer tracer :
             command.tracers.empty() ? std::set{Tracer::automatic} : command.tracers) {
            for (const Reuse reuse : reuses_to_compare(job.settings.reuse)) {
                WalkRow& row = rows.emplace_back(WalkRow{.tracer = command.options.tracer,
                                                         .shader_folder = folder,
                                                         .reuse = reuse,
                                                         .frames = frames});
                row.tracer.tracer = tracer;
                measure_walk(row, each, walk, judge, fmt::format("row{}", rows.size()));
            }
        }
    });
    return rows;
}

bool is_all_refused(const BenchResult& result) {
    const auto is_refused = [](const auto& row) { return !row.refusal.empty(); };
    return std::ranges::all_of(result.rows, is_refused) &&
           std::ranges::all_of(result.walks, is_refused);
}

void check_agreement(const std::vector<BenchRow>& rows) {
    for (const BenchRow& row : rows) {
        if (row.measurement && !row.measurement->agrees) {
            throw std::runtime_error(fmt::format("the picture of {} disagrees with the first row's",
                                                 label(row.tracer, row.shader_folder)));
        }
    }
}

void warn_of_idle_options(const BenchCommand& command) {
    const RenderChoices& choices = command.options.choices;
    if (choices.mode == Mode::reference) {
        constexpr std::string_view where = "with --mode reference, which leaves the walk out";
        warn_of_realtime_options(choices);
        warn_of_idle(command.picture_folder.has_value(), "--pictures", where);
        warn_of_idle(command.reference_samples.has_value(), "--reference-spp", where);
        warn_of_idle(choices.frames.has_value(), "--frames", where);
        warn_of_idle(choices.denoiser.value_or(Denoiser::none) != Denoiser::none, "--denoise",
                     where);
    }
    warn_of_idle(command.picture_folder && command.reference_samples == 0U, "--pictures",
                 "with --reference-spp 0, which judges none");
}

} // namespace

void run(const BenchCommand& command) {
    warn_of_idle_options(command);
    RenderOptions options = command.options;
    const std::optional<Mode> only = std::exchange(options.choices.mode, Mode::reference);
    options.choices.denoiser = Denoiser::none;
    std::vector<std::filesystem::path> outputs;
    if (options.report) {
        outputs.push_back(*options.report);
    }
    if (command.picture_folder) {
        outputs.push_back(*command.picture_folder / "reference.png");
    }
    const Job job = prepare_job(options, outputs, bench_workload);
    const Job realtime = as_realtime(job, command);
    BenchResult result{.device = job.device.info(),
                       .budget = job.device.memory().budget,
                       .files = options.scene.files,
                       .settings = job.settings,
                       .samples = job.samples,
                       .realtime_settings = realtime.settings};
    OutputFiles files;
    if (only != Mode::realtime) {
        result.rows = measure_tracers(command, job);
    }
    if (only != Mode::reference && (result.rows.empty() || !is_all_refused(result))) {
        const Walk walk(realtime, options.camera);
        if (command.sweep) {
            result.primaries = sweep_primary(command, realtime, walk);
        }
        result.walks = measure_walks(command, realtime, walk, files);
    }

    if (command.json) {
        write_output(json_text(result));
    } else {
        print_tables(result);
    }
    const InterruptionGuard guard;
    if (options.report) {
        files.add(*options.report, json_text(result));
    }
    files.commit();
    if (is_all_refused(result)) {
        throw BudgetError(result.rows.empty() ? result.walks.front().refusal
                                              : result.rows.front().refusal);
    }
    check_agreement(result.rows);
}

} // namespace luxel::cli
