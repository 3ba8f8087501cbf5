#include "render/reference.hpp"

#include "core/require.hpp"
#include "io/oidn.hpp"
#include "render/layers.h"
#include "render/still/checkpoint.hpp"
#include "render/still/denoiser.hpp"
#include "render/tone_map.hpp"

#include <algorithm>
#include <exception>
#include <limits>

namespace luxel::render {
namespace {

// A denoiser copies whatever jagged edges its guides have.
constexpr std::uint32_t guide_rays_in_a_pixel = 16;

SamplePlan blank_plan(const RenderSettings& settings) {
    return {{settings.width, settings.height}, settings.noise};
}

} // namespace

Reference::Reference(gpu::Device& device, const RenderSettings& settings)
    : device_(&device), plan_(blank_plan(settings)), sweeper_(device, settings) {}

void Reference::show(const Stage& stage, bool /*is_cut*/) {
    if (!film_) {
        film_.emplace(*device_, stage.settings());
    }
    show_again(stage);
    sweeper_.reset_stats();
    plan_ = blank_plan(stage.settings());
    denoised_.reset();
    film().clear();
}

void Reference::show_again(const Stage& stage) {
    sweeper_.show(stage);
    stage_ = stage;
}

void Reference::render(std::uint32_t samples, const ProgressCallback& progress) {
    const std::uint64_t first_sample = stage().settings().first_sample.value_or(0);
    require(first_sample + plan_.samples() + samples <= std::numeric_limits<std::uint32_t>::max(),
            "a picture holds fewer than 2^32 samples in each pixel");
    const std::uint32_t goal = plan_.samples() + samples;
    double launched_paths = 0.0;
    double finished_paths = 0.0;
    double all_paths = 0.0;
    double fraction = 0.0;
    bool goes_on = true;
    std::exception_ptr callback_error;
    const Sweeper::Observer observe = [&](std::uint32_t paths) {
        finished_paths += paths;
        // With a noise target, the total is a guess that changes.
        fraction = std::clamp(finished_paths / all_paths, fraction, 1.0);
        try {
            goes_on = goes_on && (!progress || progress(fraction));
        } catch (...) {
            // It waits for the end of the sweep, or some pixels would have more samples.
            callback_error = std::current_exception();
            goes_on = false;
        }
    };

    while (plan_.samples() < goal && plan_.open_pixels() > 0 && goes_on) {
        denoised_.reset();
        all_paths = launched_paths + plan_.paths_until(goal);
        const std::uint32_t swept =
            sweeper_.sweep(stage(), film(), plan_, goal - plan_.samples(), observe);
        launched_paths += static_cast<double>(plan_.open_pixels()) * swept;
        plan_.add_sweep(swept, *device_, film());
    }
    sweeper_.finish(observe);
    if (callback_error) {
        std::rethrow_exception(callback_error);
    }
}

bool Reference::is_on_device() {
    return !film().is_paged() && stage().settings().denoiser == Denoiser::none;
}

gpu::Buffer Reference::radiance() {
    return is_on_device() ? film().buffer() : device_->upload(image().values, {"the picture"});
}

Image Reference::image() {
    if (stage().settings().denoiser == Denoiser::none) {
        return film().image(shared::layer_total);
    }
    if (!denoised_) {
        denoised_ = denoise();
    }
    return *denoised_;
}

DisplayImage Reference::display_image(const DisplaySettings& settings) {
    const bool has_alpha = film().layers().has_alpha;
    if (is_on_device() && !has_alpha) {
        return tone_map(*device_, film().buffer(), film().size(), settings);
    }
    Image storage;
    return tone_map(*device_, on_host(storage), has_alpha ? alpha() : Image(), settings);
}

float Reference::exposure() {
    Image storage;
    return automatic_exposure(on_host(storage));
}

ImageView Reference::on_host(Image& storage) {
    if (film().is_paged() && stage().settings().denoiser == Denoiser::none) {
        return film().host_image(shared::layer_total);
    }
    return storage = image();
}

Image Reference::denoise() {
    const RenderSettings& settings = stage().settings();
    if (settings.denoiser == Denoiser::native) {
        return denoise_film(*device_, film(), plan_);
    }
    const auto smooth_guide = [&](Aov which) {
        return guide_image(settings, which, [&](const SurfaceVisitor& visit) {
            trace_guides(*device_, stage(), visit, guide_rays_in_a_pixel);
        });
    };
    return io::run_oidn(aov(Aov::noisy), smooth_guide(Aov::albedo), smooth_guide(Aov::normal));
}

Image Reference::alpha() {
    const FilmLayers& layers = film().layers();
    Image alpha(film().size().x, film().size().y, 1);
    if (!layers.has_alpha) {
        std::ranges::fill(alpha.values, 1.0F);
        return alpha;
    }
    const Image cover =
        layers.has_guides && stage().settings().background == Background::shadow_catcher
            ? denoise_shadows(*device_, film(), plan_)
            : film().image(layers.light + shared::extra_cover);
    for (std::size_t pixel = 0; pixel < alpha.values.size(); ++pixel) {
        alpha.values[pixel] = std::clamp(cover.values[3 * pixel], 0.0F, 1.0F);
    }
    return alpha;
}

Image Reference::sample_counts() const {
    Image counts(stage().settings().width, stage().settings().height, 1);
    for (std::uint32_t y = 0; y < counts.height; ++y) {
        for (std::uint32_t x = 0; x < counts.width; ++x) {
            counts.at(x, y) = static_cast<float>(plan_.samples_at({x, y}));
        }
    }
    return counts;
}

Image Reference::aov(Aov which) {
    switch (which) {
    case Aov::alpha:
        return alpha();
    case Aov::samples:
        return sample_counts();
    case Aov::noisy:
        return film().image(shared::layer_total);
    default:
        return film().image(layer_of(which, stage().settings()));
    }
}

void Reference::visit_surfaces(const SurfaceVisitor& visit) {
    trace_guides(*device_, stage(), visit);
}

RenderStats Reference::stats() {
    RenderStats stats = sweeper_.stats();
    stats.samples = plan_.samples();
    stats.mean_samples = plan_.mean_samples();
    stats.has_converged = plan_.open_pixels() == 0;
    return stats;
}

std::string Reference::checkpoint() {
    return encode_checkpoint(stage(), plan_, film());
}

void Reference::resume(std::string_view checkpoint) {
    restore_checkpoint(checkpoint, stage(), plan_, film());
    denoised_.reset();
}

} // namespace luxel::render
