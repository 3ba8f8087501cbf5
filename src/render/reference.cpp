#include "render/reference.hpp"

#include "io/oidn.hpp"
#include "luxel/error.hpp"
#include "render/layers.h"

#include <bit>
#include <exception>
#include <limits>
#include <numeric>

namespace luxel::render {
namespace {

// Paths of one pixel start together and so stay coherent; more than this gains nothing.
constexpr std::uint32_t coherent_samples = 32;
constexpr std::uint32_t most_samples_in_a_sweep = 1024;
// A sweep over the picture cannot be cut short, so it is kept to about a second.
constexpr std::uint32_t most_launches_in_a_sweep = 32;
// A denoiser copies whatever jagged edges its guides have.
constexpr std::uint32_t guide_rays_in_a_pixel = 16;

/// Near the golden section, and prime to the count, so that it reaches every strip.
std::uint32_t strip_step(std::uint32_t height) {
    const std::uint32_t strips = height / shared::strip_height;
    std::uint32_t step = (strips * 5 / 8) + 1;
    while (std::gcd(step, strips) != 1) {
        ++step;
    }
    return step;
}

} // namespace

Reference::Reference(gpu::Device& device, const RenderSettings& settings)
    : device_(&device), pixel_count_(settings.width * settings.height),
      layer_count_(settings.split_light ? shared::split_layer_count : 1),
      means_(
          device.create_buffer(sizeof(glm::vec3) * pixel_count_ * layer_count_, {"the picture"})),
      counters_(device.create_buffer(sizeof(shared::PathCounters), {"path counters"})),
      pacer_(settings.bounces) {}

void Reference::show(const Stage& stage, bool /*is_cut*/) {
    trace_ = &stage.pipeline(*device_, "reference");
    resolve_ = &stage.image_pipeline(*device_, "resolve");
    stage_ = stage;
    stats_ = {};
    denoised_ = {};
    device_->submit([&](gpu::Commands& commands) {
        commands.clear(means_);
        commands.clear(counters_);
    });
}

/// Makes room for the samples of up to `wanted` paths, and returns how many fit.
std::uint32_t Reference::reserve_paths(std::uint64_t wanted) {
    const std::uint64_t path_bytes = sizeof(glm::vec3) * layer_count_;
    const auto held = [&] { return samples_ ? samples_.size() / path_bytes : 0; };
    if (held() < wanted) {
        const std::uint64_t affordable = device_->ledger().headroom() / 4 / path_bytes;
        const std::uint64_t paths = std::max<std::uint64_t>(
            std::min(std::bit_ceil(wanted), std::bit_floor(affordable)), most_samples_in_a_sweep);
        if (paths > held()) {
            samples_ =
                device_->create_buffer(paths * path_bytes, {"samples", gpu::Category::scratch});
        }
    }
    return static_cast<std::uint32_t>(std::min(held(), wanted));
}

void Reference::render(std::uint32_t samples, const ProgressCallback& progress) {
    if (samples > std::numeric_limits<std::uint32_t>::max() - stats_.samples) {
        throw InputError("a picture holds fewer than 2^32 samples in each pixel");
    }
    denoised_ = {};
    const std::uint32_t goal = stats_.samples + samples;
    const double all_paths = static_cast<double>(samples) * pixel_count_;
    double finished_paths = 0.0;
    bool goes_on = true;
    std::exception_ptr callback_error;
    const auto finish_launches = [&](std::size_t to_leave) {
        while (in_flight_.size() > to_leave) {
            finished_paths += finish_oldest_launch();
            try {
                goes_on = goes_on && (!progress || progress(finished_paths / all_paths));
            } catch (...) {
                // It waits for the end of the sweep, or some pixels would have more samples.
                callback_error = std::current_exception();
                goes_on = false;
            }
        }
    };

    while (stats_.samples < goal && goes_on) {
        const std::uint64_t paced = pacer_.paths();
        const std::uint64_t by_time = paced * most_launches_in_a_sweep / pixel_count_;
        const std::uint64_t by_use =
            std::max<std::uint64_t>(coherent_samples, paced / pixel_count_);
        const auto sweep_samples = static_cast<std::uint32_t>(std::bit_floor(
            std::min<std::uint64_t>({goal - stats_.samples, std::max<std::uint64_t>(by_time, 1),
                                     by_use, most_samples_in_a_sweep})));

        shared::PathBatch batch{.first_sample = stats_.samples,
                                .sample_shift =
                                    static_cast<std::uint32_t>(std::countr_zero(sweep_samples))};
        for (; batch.first_pixel < pixel_count_; batch.first_pixel += batch.pixel_count) {
            const std::uint64_t left =
                std::uint64_t{pixel_count_ - batch.first_pixel} * sweep_samples;
            const std::uint64_t wanted = std::max(pacer_.paths(), sweep_samples);
            batch.pixel_count = reserve_paths(std::min(left, wanted)) / sweep_samples;
            launch(batch);
            finish_launches(gpu::frames_in_flight - 1);
        }
        stats_.samples += sweep_samples;
    }
    finish_launches(0);
    if (callback_error) {
        std::rethrow_exception(callback_error);
    }
}

void Reference::launch(shared::PathBatch batch) {
    batch.strip_step = strip_step(stage().settings().height);
    const std::uint32_t paths = batch.pixel_count << batch.sample_shift;

    gpu::Submission submission = device_->submit([&](gpu::Commands& commands) {
        gpu::Pass trace = commands.pass("reference", *trace_);
        stage().bind(trace);
        batch.counters = trace.write(counters_);
        batch.samples = trace.write(samples_);
        trace.set("batch", batch);
        trace.launch(std::min(paths, most_path_threads));

        gpu::Pass resolve = commands.pass("reference", *resolve_);
        stage().view().bind(resolve);
        batch.counters = resolve.write(counters_);
        batch.samples = resolve.read(samples_);
        batch.means = resolve.write(means_);
        resolve.set("batch", batch);
        resolve.launch(batch.pixel_count * layer_count_);
    });
    in_flight_.push_back({std::move(submission), paths});
}

std::uint32_t Reference::finish_oldest_launch() {
    const Launch oldest = in_flight_.front();
    in_flight_.pop_front();
    const gpu::SubmissionResult& result = device_->wait(oldest.submission);
    pacer_.observe(oldest.paths, result.seconds);
    add_times(stats_, result);
    return oldest.paths;
}

gpu::Buffer Reference::radiance() {
    const RenderSettings& settings = stage().settings();
    if (settings.denoiser != Denoiser::oidn) {
        return means_;
    }
    if (!denoised_) {
        const auto smooth_guide = [&](Aov which) {
            return guide_image(settings, which, [&](const SurfaceVisitor& visit) {
                trace_guides(*device_, stage(), visit, guide_rays_in_a_pixel);
            });
        };
        const Image denoised =
            io::run_oidn(aov(Aov::noisy), smooth_guide(Aov::albedo), smooth_guide(Aov::normal));
        denoised_ = device_->upload(denoised.values, {"the denoised picture"});
    }
    return denoised_;
}

Image Reference::aov(Aov which) {
    return read_image(*device_, means_, stage().settings(),
                      which == Aov::noisy ? shared::layer_total
                                          : layer_of(which, stage().settings()));
}

void Reference::visit_surfaces(const SurfaceVisitor& visit) {
    trace_guides(*device_, stage(), visit);
}

RenderStats Reference::stats() {
    RenderStats stats = stats_;
    stats.rays = counted_rays(*device_, counters_);
    return stats;
}

} // namespace luxel::render
