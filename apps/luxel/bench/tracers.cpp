#include "bench/tracers.hpp"

#include "console.hpp"
#include "luxel/error.hpp"
#include "luxel/image_metrics.hpp"
#include "names.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace luxel::cli {
namespace {

// Rows share a seed, so they trace the same paths, but for the few that graze an edge.
constexpr double most_bias = 0.005;
constexpr double most_differing_surfaces = 0.005;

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

} // namespace

std::vector<TracerSettings> granularities(Tracer tracer) {
    std::vector<TracerSettings> list;
    for (const Named<Merge>& merge : merge_names) {
        for (const Named<Region>& region : region_names) {
            list.push_back({tracer, merge.value, region.value});
        }
    }
    return list;
}

std::vector<TracerSettings> settings_to_time(const BenchCommand& command,
                                             const DeviceInfo& device) {
    const std::set<Tracer> available(device.tracers.begin(), device.tracers.end());
    std::vector<TracerSettings> list;
    for (const Tracer tracer : command.tracers.empty() ? available : command.tracers) {
        if (command.sweep && traces_quads(tracer)) {
            std::ranges::copy(granularities(tracer), std::back_inserter(list));
        } else {
            list.push_back({tracer, command.options.tracer.merge, command.options.tracer.region});
        }
    }
    return list;
}

void for_each_shader_folder(
    const BenchCommand& command, Job job,
    const std::function<void(const Job&, const std::filesystem::path&)>& use) {
    use(job, {});
    for (const std::filesystem::path& folder : command.shader_folders) {
        DeviceOptions options = command.options.device;
        options.shader_folder = folder;
        job.device = open_device(options);
        use(job, folder);
    }
}

std::vector<BenchRow> measure_tracers(const BenchCommand& command, const Job& job) {
    const std::vector<TracerSettings> tracers = settings_to_time(command, job.device.info());
    const std::size_t count = (command.shader_folders.size() + 1) * tracers.size();
    ProgressBar bar("timing");
    Baseline baseline;
    std::vector<BenchRow> rows;
    for_each_shader_folder(command, job, [&](const Job& each, const std::filesystem::path& folder) {
        for (const TracerSettings& tracer : tracers) {
            rows.push_back({.tracer = tracer, .shader_folder = folder});
            measure(rows.back(), each, command.repeats, baseline);
            bar.show(static_cast<double>(rows.size()) / static_cast<double>(count));
        }
    });
    return rows;
}

} // namespace luxel::cli
