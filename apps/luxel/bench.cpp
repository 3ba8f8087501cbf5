#include "commands.hpp"
#include "console.hpp"
#include "job.hpp"
#include "json.hpp"
#include "luxel/error.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/output_file.hpp"
#include "names.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace luxel::cli {
namespace {

// Rows share a seed, so they trace the same paths, but for the few that graze an edge.
constexpr double most_bias = 0.005;
constexpr double most_differing_surfaces = 0.005;

constexpr std::array scene_categories{"geometry", "materials", "textures", "lights",
                                      "acceleration"};

Workload bench_workload(DeviceKind kind) {
    return kind == DeviceKind::cpu ? Workload{.size = {480, 270}, .samples = 4}
                                   : Workload{.size = {1920, 1080}, .samples = 32};
}

std::vector<TracerSettings> settings_to_time(const BenchCommand& command,
                                             const DeviceInfo& device) {
    const std::set<Tracer> available(device.tracers.begin(), device.tracers.end());
    std::vector<TracerSettings> list;
    for (const Tracer tracer : command.tracers.empty() ? available : command.tracers) {
        if (!command.sweep || !traces_quads(tracer)) {
            list.push_back({tracer, command.options.tracer.merge, command.options.tracer.region});
            continue;
        }
        for (const Named<Merge>& merge : merge_names) {
            for (const Named<Region>& region : region_names) {
                list.push_back({tracer, merge.value, region.value});
            }
        }
    }
    return list;
}

BenchMeasurement time_renderer(Renderer& renderer, const Job& job, std::uint32_t repeats) {
    renderer.set_scene(job.scene, job.settings);
    BenchMeasurement measured{.build_seconds = renderer.stats().build_seconds};
    // Clocks rise and the renderer learns how much fits in a submission.
    renderer.render(job.samples);

    std::vector<double>& times = measured.repeats_ms_per_sample;
    for (std::uint32_t repeat = 0; repeat < repeats; ++repeat) {
        renderer.set_settings(job.settings);
        renderer.render(job.samples);
        times.push_back(1e3 * renderer.stats().pass_seconds.at("reference") / job.samples);
    }
    std::ranges::sort(times);
    measured.ms_per_sample = std::midpoint(times[(repeats - 1) / 2], times[repeats / 2]);
    const double rays_per_sample = static_cast<double>(renderer.stats().rays) / job.samples;
    measured.gigarays_per_second = 1e-6 * rays_per_sample / measured.ms_per_sample;
    measured.memory = job.device.memory();
    return measured;
}

bool differ(const PixelSurface& a, const PixelSurface& b) {
    return std::tie(a.kind, a.instance, a.cell, a.face, a.triangle, a.material) !=
           std::tie(b.kind, b.instance, b.cell, b.face, b.triangle, b.material);
}

/// Remembers the first row, and compares every row with it.
class Baseline {
public:
    void compare(Renderer& renderer, BenchMeasurement& measured) {
        const Image image = renderer.image();
        const std::vector<PixelSurface> surfaces = renderer.surfaces();
        if (surfaces_.empty()) {
            image_ = image;
            surfaces_ = surfaces;
            ms_per_sample_ = measured.ms_per_sample;
        }
        const double differing = std::inner_product(surfaces.begin(), surfaces.end(),
                                                    surfaces_.begin(), 0.0, std::plus(), differ);
        measured.relative_speed = ms_per_sample_ / measured.ms_per_sample;
        measured.bias = bias(image, image_);
        measured.differing_surfaces = differing / static_cast<double>(surfaces.size());
        measured.agrees = std::abs(measured.bias) <= most_bias &&
                          measured.differing_surfaces <= most_differing_surfaces;
    }

private:
    Image image_;
    std::vector<PixelSurface> surfaces_;
    double ms_per_sample_ = 0.0;
};

void measure(BenchRow& row, const Job& job, std::uint32_t repeats, Baseline& baseline) {
    try {
        Renderer renderer(job.device, row.tracer);
        row.tracer.tracer = renderer.tracer();
        BenchMeasurement measured = time_renderer(renderer, job, repeats);
        baseline.compare(renderer, measured);
        row.measurement = std::move(measured);
    } catch (const BudgetError& error) {
        row.refusal = error.what();
    }
}

std::vector<BenchRow> measure_rows(const BenchCommand& command, Job job) {
    std::vector<std::filesystem::path> folders = command.shader_folders;
    folders.emplace(folders.begin());
    const std::vector<TracerSettings> tracers = settings_to_time(command, job.device.info());

    ProgressBar bar("timing");
    Baseline baseline;
    std::vector<BenchRow> rows;
    for (const std::filesystem::path& folder : folders) {
        if (!folder.empty()) {
            DeviceOptions options = command.options.device;
            options.shader_folder = folder;
            job.device = open_device(options);
        }
        for (const TracerSettings& tracer : tracers) {
            rows.push_back({.tracer = tracer, .shader_folder = folder});
            measure(rows.back(), job, command.repeats, baseline);
            bar.show(static_cast<double>(rows.size()) /
                     static_cast<double>(folders.size() * tracers.size()));
        }
    }
    return rows;
}

std::string label(const BenchRow& row) {
    std::string text(name_of(row.tracer.tracer, tracer_names));
    if (traces_quads(row.tracer.tracer)) {
        text += fmt::format(" {} {}", name_of(row.tracer.merge, merge_names),
                            name_of(row.tracer.region, region_names));
    }
    return row.shader_folder.empty() ? text
                                     : fmt::format("{} ({})", text, row.shader_folder.string());
}

TableRow table_row(const BenchRow& row) {
    if (!row.measurement) {
        return {label(row), "refused: " + row.refusal};
    }
    const BenchMeasurement& measured = *row.measurement;
    TableRow cells{label(row), fmt::format("{:.3f}", measured.ms_per_sample),
                   fmt::format("{:.2f}x", measured.relative_speed),
                   fmt::format("{:.3f}", measured.gigarays_per_second),
                   fmt::format("{:.3f} s", measured.build_seconds)};
    for (const char* category : scene_categories) {
        cells.push_back(format_bytes(measured.memory.categories.at(category).current));
    }
    cells.push_back(fmt::format("{:+.1e}", measured.bias));
    cells.push_back(fmt::format("{:.4f}%{}", 100.0 * measured.differing_surfaces,
                                measured.agrees ? "" : "  DISAGREES"));
    return cells;
}

void print_result(const BenchResult& result) {
    fmt::print("{} ({}), budget {}, {}x{}, {} spp, {} bounces\n", result.device.name,
               result.device.driver, format_bytes(result.budget), result.settings.width,
               result.settings.height, result.samples, result.settings.bounces);
    TableRow heading{"tracer", "ms/sample", "speed", "Grays/s", "build"};
    heading.insert(heading.end(), scene_categories.begin(), scene_categories.end());
    heading.insert(heading.end(), {"bias", "other surface"});
    std::vector<TableRow> table{heading};
    std::ranges::transform(result.rows, std::back_inserter(table), table_row);
    print_table(table);
}

void check_rows(const std::vector<BenchRow>& rows) {
    if (std::ranges::all_of(rows, [](const BenchRow& row) { return !row.measurement; })) {
        throw BudgetError(rows.front().refusal);
    }
    for (const BenchRow& row : rows) {
        if (row.measurement && !row.measurement->agrees) {
            throw std::runtime_error(
                fmt::format("the picture of {} disagrees with the first row's", label(row)));
        }
    }
}

} // namespace

void run(const BenchCommand& command) {
    const RenderOptions& options = command.options;
    std::vector<std::filesystem::path> outputs;
    if (options.report) {
        outputs.push_back(*options.report);
    }
    Job job = prepare_job(options, outputs, bench_workload);
    BenchResult result{.device = job.device.info(),
                       .budget = job.device.memory().budget,
                       .files = options.scene.files,
                       .settings = job.settings,
                       .samples = job.samples};
    result.rows = measure_rows(command, std::move(job));

    if (command.json) {
        fmt::print("{}", json_text(result));
    } else {
        print_result(result);
    }
    if (options.report) {
        write_file(*options.report, json_text(result));
    }
    check_rows(result.rows);
}

} // namespace luxel::cli
