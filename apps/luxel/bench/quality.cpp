#include "bench/quality.hpp"

#include "luxel/image_file.hpp"
#include "luxel/image_metrics.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <utility>

namespace luxel::cli {
namespace {

constexpr std::array ages{1U, 16U, 64U};
constexpr std::uint32_t judged_frame = 96;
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
    exact.glass_shadows = settings_.glass_shadows;
    exact.firefly_clamp.reset();
    exact.split_light = true;
    exact.seed = ~settings_.seed;
    Renderer renderer(job.device);
    renderer.set_scene(job.scene, exact);
    renderer.render(samples / 2);
    const Image first_half = renderer.image();
    renderer.render(samples - (samples / 2));
    reference_ = renderer.image();
    reference_rel_mse_ = rel_mse(first_half, reference_);
    sunlight_ = renderer.aov(Aov::sun);
    surfaces_ = renderer.surfaces();
    exposure_ = automatic_exposure(reference_);
    keep_picture(renderer, "reference");
}

void QualityJudge::keep_picture(Renderer& renderer, const std::string& name) const {
    if (folder_) {
        files_->add(*folder_ / (name + ".png"), encode_png(renderer.display_image({exposure_})));
    }
}

Image QualityJudge::picture_at_age(Renderer& renderer, std::uint32_t age, Denoiser denoiser) const {
    RenderSettings settings = settings_;
    settings.denoiser = denoiser;
    renderer.set_settings(settings);
    for (std::uint32_t frame = judged_frame + 1 - age; frame <= judged_frame; ++frame) {
        renderer.update({.camera = walk_->camera(frame)});
        renderer.queue_frame();
    }
    return renderer.image();
}

Sharpness QualityJudge::sharpness(const Image& image) const {
    const auto is_sunlit = [&](std::size_t pixel) { return sunlight_.values[3 * pixel] > 0.0F; };
    return {.material_edges = edge_contrast(image, reference_, 1,
                                            [&](std::size_t one, std::size_t other) {
                                                return !has_same_albedo(surfaces_[one],
                                                                        surfaces_[other]);
                                            }),
            .sun_shadows = edge_contrast(image, reference_, 1,
                                         [&](std::size_t one, std::size_t other) {
                                             return is_same_surface(surfaces_[one],
                                                                    surfaces_[other]) &&
                                                    (is_sunlit(one) || is_sunlit(other));
                                         }),
            .contact_shadows = edge_contrast(
                image, reference_, contact_spacing, [&](std::size_t one, std::size_t other) {
                    return is_same_surface(surfaces_[one], surfaces_[other]) && !is_sunlit(one) &&
                           !is_sunlit(other);
                })};
}

Quality QualityJudge::judge(Renderer& renderer, const std::string& name) const {
    Quality quality{.reference_samples = samples_, .reference_rel_mse = reference_rel_mse_};
    const auto measure = [&](std::uint32_t age, Denoiser denoiser, const char* label) {
        const Image image = picture_at_age(renderer, age, denoiser);
        keep_picture(renderer, fmt::format("{}-{}-{}", name, label, age));
        renderer.update({.camera = walk_->camera(judged_frame)});
        renderer.render(age);
        const Image still = renderer.image();
        renderer.render(1);
        return PictureQuality{.bias = bias(image, reference_),
                              .rel_mse = rel_mse(image, reference_),
                              .sharpness = sharpness(image),
                              .flicker = flicker(renderer.image(), still)};
    };
    for (const std::uint32_t age : ages) {
        quality.ages.push_back({age, measure(age, Denoiser::native, "filtered"),
                                measure(age, Denoiser::none, "accumulated")});
    }
    return quality;
}

} // namespace luxel::cli
