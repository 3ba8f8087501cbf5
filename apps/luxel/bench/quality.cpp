#include "bench/quality.hpp"

#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace luxel::cli {
namespace {

constexpr std::array ages{1U, 16U, 64U};
constexpr std::uint32_t judged_frame = 96;
// The eye is keenest for changes over about this many frames.
constexpr std::uint32_t boiling_frames = 8;
// Shadows in the sky's light are softer than one pixel's step can show.
constexpr std::uint32_t contact_spacing = 4;

bool has_same_albedo(const PixelSurface& one, const PixelSurface& other) {
    return glm::distance(one.albedo, other.albedo) <= 0.1F * glm::length(one.albedo);
}

bool is_same_surface(const PixelSurface& one, const PixelSurface& other) {
    return has_same_albedo(one, other) && glm::dot(one.normal, other.normal) > 0.98F &&
           std::abs(one.depth - other.depth) < 0.02F * one.depth;
}

} // namespace

QualityJudge::QualityJudge(const Job& job, const Walk& walk, std::uint32_t samples,
                           std::optional<std::filesystem::path> folder, OutputFiles& files)
    : walk_(&walk), settings_(job.settings), folder_(std::move(folder)), files_(&files),
      samples_(samples) {
    RenderSettings exact = with_profile(settings_, Mode::reference);
    exact.camera = walk.camera(judged_frame);
    exact.camera.aperture_radius = 0.0;
    exact.bounces = settings_.bounces;
    exact.smooth_bounces = settings_.smooth_bounces;
    exact.glass_shadows = settings_.glass_shadows;
    exact.firefly_clamp.reset();
    exact.split_light = true;
    Renderer renderer(job.device);
    for (Image& half : halves_) {
        ++exact.seed;
        renderer.set_scene(job.scene, exact);
        renderer.render((samples + 1) / 2);
        half = renderer.image();
    }
    reference_ = halves_[0];
    std::ranges::transform(halves_[0].values, halves_[1].values, reference_.values.begin(),
                           [](float one, float other) { return (one + other) / 2.0F; });
    sunlight_ = renderer.aov(Aov::sun);
    surfaces_ = renderer.surfaces();
    exposure_ = automatic_exposure(reference_);
    if (folder_) {
        renderer.render(samples / 2);
        keep_picture(renderer, "reference");
    }
}

void QualityJudge::keep_picture(Renderer& renderer, const std::string& name) const {
    if (folder_) {
        files_->add(*folder_ / (name + ".png"), encode_png(renderer.display_image({exposure_})));
    }
}

void QualityJudge::walk_for(Renderer& renderer, std::uint32_t age,
                            const RenderSettings& settings) const {
    renderer.set_settings(settings);
    for (std::uint32_t frame = judged_frame + 1 - age; frame <= judged_frame; ++frame) {
        renderer.update(walk_->step_to(frame));
        renderer.queue_frame();
    }
}

double QualityJudge::unfiltered_rel_mse(Renderer& renderer, RenderSettings settings) const {
    // Two seeds then see the same surfaces, and differ only in their light.
    settings.anti_aliasing = false;
    std::array<Image, 2> frames;
    for (Image& frame : frames) {
        settings.seed += 3;
        walk_for(renderer, ages.back(), settings);
        frame = renderer.aov(Aov::noisy);
    }
    return noise_rel_mse(frames[0], frames[1], reference_);
}

Sharpness QualityJudge::sharpness(const Image& image) const {
    // Noise in the half that picks the edges lowers any contrast, and the other half's shows how
    // much.
    const auto contrast = [&](std::uint32_t spacing, const auto& counts) -> std::optional<double> {
        const auto kept = edge_contrast(image, halves_[0], spacing, counts);
        const auto whole = edge_contrast(halves_[1], halves_[0], spacing, counts);
        return kept && whole > 0.0 ? std::optional(*kept / whole.value_or(1.0)) : std::nullopt;
    };
    const auto is_material_edge = [&](std::size_t one, std::size_t other) {
        return !has_same_albedo(surfaces_[one], surfaces_[other]);
    };
    const auto is_shadow = [&](bool of_sun) {
        return [this, of_sun](std::size_t one, std::size_t other) {
            const bool is_sunlit = sunlight_.values[3 * one] + sunlight_.values[3 * other] > 0.0F;
            return is_sunlit == of_sun && is_same_surface(surfaces_[one], surfaces_[other]);
        };
    };
    return {.material_edges = contrast(1, is_material_edge),
            .sun_shadows = contrast(1, is_shadow(true)),
            .contact_shadows = contrast(contact_spacing, is_shadow(false))};
}

Quality QualityJudge::judge(Renderer& renderer, Reuse reuse, const std::string& name) const {
    RenderSettings settings = settings_;
    settings.reuse = reuse;
    Quality quality{.reference_samples = samples_,
                    .reference_rel_mse = rel_mse(halves_[0], reference_),
                    .unfiltered_rel_mse = unfiltered_rel_mse(renderer, settings)};
    const auto measure = [&](std::uint32_t age, Denoiser denoiser, const char* label) {
        settings.denoiser = denoiser;
        walk_for(renderer, age, settings);
        const Image image = renderer.image();
        keep_picture(renderer, fmt::format("{}-{}-{}", name, label, age));
        renderer.render(age);
        const Image still = renderer.image();
        renderer.render(1);
        const Image next = renderer.image();
        renderer.render(boiling_frames - 1);
        return PictureQuality{.bias = bias(image, reference_),
                              .rel_mse = rel_mse(image, reference_),
                              .sharpness = sharpness(image),
                              .still_rel_mse = rel_mse(still, reference_),
                              .still_sharpness = sharpness(still),
                              .flicker = flicker(next, still),
                              .boiling = boiling(renderer.image(), still)};
    };
    for (const std::uint32_t age : ages) {
        quality.ages.push_back({age, measure(age, Denoiser::native, "filtered"),
                                measure(age, Denoiser::none, "accumulated")});
    }
    return quality;
}

} // namespace luxel::cli
