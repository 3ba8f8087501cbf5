#include "render/still/sweeper.hpp"

#include "luxel/error.hpp"
#include "render/profile.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace luxel::render {
namespace {

// Paths of one pixel start together and so stay coherent; more than this gains nothing.
constexpr std::uint32_t coherent_samples = 32;
constexpr std::uint32_t most_samples_in_a_sweep = 1024;
// A sweep over the picture cannot be cut short, so it is kept to about a second. A paged film moves
// to the device and back in each, which takes ten to be worth it.
constexpr std::uint32_t most_launches_in_a_sweep = 32;
constexpr std::uint32_t most_launches_in_a_paged_sweep = 256;
// So many of `scattering_step` spread evenly over a band.
constexpr std::uint32_t strips_in_a_fair_part = 8;

const gpu::Pipeline& path_pipeline(gpu::Device& device, const Stage& stage,
                                   const FilmLayers& layers) {
    const RenderSettings& settings = stage.settings();
    return stage.path_pipeline(
        device, "reference",
        {{"samples_tiles", settings.noise.has_value()},
         {"has_alpha_layer", layers.has_alpha},
         {"catches_shadows", settings.background == Background::shadow_catcher},
         {"has_guides", layers.has_guides}});
}

} // namespace

Sweeper::Sweeper(gpu::Device& device, const RenderSettings& settings)
    : device_(&device), layers_(settings),
      counters_(device.create_buffer(sizeof(shared::PathCounters), {"path counters"})),
      first_pace_(settings.bounces + settings.smooth_bounces,
                  device.info().kind == DeviceKind::discrete),
      pacer_(first_pace_) {}

void Sweeper::show(const Stage& stage) {
    const gpu::Pipeline& trace = path_pipeline(*device_, stage, layers_);
    const gpu::Pipeline& resolve =
        device_->pipeline("resolve", {{"samples_tiles", stage.settings().noise.has_value()},
                                      {"keeps_errors", layers_.has_errors}});
    trace_ = &gpu::compiled(trace);
    resolve_ = &resolve;
    pacer_.doubt();
}

void Sweeper::reset_stats() {
    stats_ = {};
    device_->submit([&](gpu::Commands& commands) { commands.clear(counters_); });
}

std::uint32_t Sweeper::sweep_length(const Film& film, const SamplePlan& plan,
                                    std::uint32_t most) const {
    const std::uint64_t paced = pacer_.paths();
    const std::uint64_t pixels = plan.open_pixels();
    const std::uint64_t useful =
        film.is_paged() ? paced * most_launches_in_a_paged_sweep / pixels
                        : std::min(paced * most_launches_in_a_sweep / pixels,
                                   std::max<std::uint64_t>(coherent_samples, paced / pixels));
    return std::bit_floor(std::min(
        {static_cast<std::uint32_t>(std::clamp<std::uint64_t>(useful, 1, most_samples_in_a_sweep)),
         most, plan.next_judgement() - plan.samples()}));
}

/// Makes room for the samples of up to `wanted` paths, and returns how many fit.
std::uint32_t Sweeper::reserve_paths(std::uint64_t wanted) {
    const std::uint64_t path_bytes = sizeof(glm::vec3) * layers_.sampled;
    const auto held = [&] { return samples_ ? samples_.size() / path_bytes : 0; };
    if (held() < wanted) {
        const std::uint64_t affordable =
            std::min(device_->ledger().headroom() / 4, largest_buffer) / path_bytes;
        const std::uint64_t paths = std::max<std::uint64_t>(
            std::min(std::bit_ceil(wanted), std::bit_floor(affordable)), most_samples_in_a_sweep);
        try {
            if (paths > held()) {
                samples_ =
                    device_->create_buffer(paths * path_bytes, {"samples", gpu::Category::scratch});
            }
        } catch (const BudgetError&) {
            // A sweep that has begun must end, and smaller launches will do.
            if (!samples_) {
                throw;
            }
        }
    }
    return static_cast<std::uint32_t>(std::min(held(), wanted));
}

std::uint32_t Sweeper::sweep(const Stage& stage, Film& film, const SamplePlan& plan,
                             std::uint32_t most, const Observer& observe) {
    if (std::exchange(open_pixels_, plan.open_pixels()) != plan.open_pixels()) {
        // The tiles that go on are the dear ones.
        finish(observe);
        pacer_.doubt();
    }
    const std::uint32_t samples = sweep_length(film, plan, most);
    for (const Rectangle& band : film.bands()) {
        std::uint32_t pixels = band.area();
        if (plan.is_adaptive()) {
            const std::vector<glm::uvec2> corners = plan.open_tiles(band);
            film.list_tiles(corners);
            pixels =
                static_cast<std::uint32_t>(corners.size()) * shared::tile_side * shared::tile_side;
        }
        if (pixels == 0) {
            continue;
        }
        if (film.is_paged()) {
            // A band of sky says nothing of the pace in the city below it.
            finish(observe);
            pacer_ = first_pace_;
        }
        film.open(band);
        shared::PathBatch batch{
            .band_size = band.size,
            .band_top = band.corner.y,
            .first_sample = stage.settings().first_sample.value_or(0) + plan.samples(),
            .earlier_samples = plan.samples(),
            .sample_shift = static_cast<std::uint32_t>(std::countr_zero(samples)),
            .strip_step = scattering_step(band.size.y / shared::strip_height)};
        const double fair_part =
            std::min(pixels, strips_in_a_fair_part * shared::strip_height * band.size.x);
        for (; batch.first_pixel < pixels; batch.first_pixel += batch.pixel_count) {
            const std::uint64_t left = std::uint64_t{pixels - batch.first_pixel} * samples;
            const std::uint64_t wanted = std::max(pacer_.paths(), samples);
            batch.pixel_count = reserve_paths(std::min(left, wanted)) / samples;
            in_flight_.push_back({launch(stage, film, batch), batch.pixel_count * samples,
                                  batch.pixel_count / fair_part});
            finish(observe, gpu::frames_in_flight - 1);
        }
        film.keep();
    }
    return samples;
}

gpu::Submission Sweeper::launch(const Stage& stage, const Film& film, shared::PathBatch batch) {
    const std::uint32_t paths = batch.pixel_count << batch.sample_shift;
    return device_->submit([&](gpu::Commands& commands) {
        gpu::Pass trace = commands.pass("reference", *trace_);
        stage.bind(trace);
        batch.counters = trace.write(counters_);
        batch.samples = trace.write(samples_);
        batch.tiles = trace.read(film.listed_tiles());
        trace.set("batch", batch);
        trace.launch(std::min(paths, most_path_threads));

        gpu::Pass resolve = commands.pass("reference", *resolve_);
        film.bind_to_write(resolve);
        batch.counters = resolve.write(counters_);
        batch.samples = resolve.read(samples_);
        batch.tiles = resolve.read(film.listed_tiles());
        resolve.set("batch", batch);
        resolve.launch(batch.pixel_count * layers_.sampled);
    });
}

void Sweeper::finish(const Observer& observe, std::size_t to_leave) {
    while (in_flight_.size() > to_leave) {
        const Launch oldest = in_flight_.front();
        in_flight_.pop_front();
        const gpu::SubmissionResult& result = device_->wait(oldest.submission);
        pacer_.observe(oldest.paths, result.seconds, oldest.coverage);
        add_times(stats_, result);
        observe(oldest.paths);
    }
}

RenderStats Sweeper::stats() const {
    RenderStats stats = stats_;
    stats.rays = counted_rays(*device_, counters_);
    return stats;
}

} // namespace luxel::render
