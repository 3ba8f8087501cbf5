#include "model/picture.hpp"

#include "luxel/error.hpp"
#include "luxel/image_metrics.hpp"
#include "model/false_color.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace luxel::view {
namespace {

constexpr double seconds_before_refining = 0.5;
constexpr std::uint32_t frames_before_refining = 8;
// Realtime's history holds no more.
constexpr std::uint32_t most_still_frames = 256;
// With fewer, the reference looks worse than the realtime picture that it replaces.
constexpr std::uint32_t samples_to_replace_realtime = 32;
constexpr double seconds_per_step = 0.025;

RenderSettings settings_of(const Request& request, Mode mode) {
    const Controls& controls = request.controls;
    RenderSettings settings = controls.shown_choices(mode).settings();
    settings.width = request.size.x;
    settings.height = request.size.y;
    settings.camera = request.camera;
    settings.environment = controls.shown_environment();
    settings.split_light = controls.display == Display::aov && is_light(controls.aov);
    if (mode == Mode::realtime) {
        settings.camera.aperture_radius = 0.0;
    }
    return settings;
}

/// What the viewer can change, but Renderer::update cannot.
auto recipe_of(const RenderSettings& settings) {
    return std::tuple(settings.mode, settings.width, settings.height, settings.bounces,
                      settings.smooth_bounces, settings.materials, settings.split_light,
                      settings.denoiser, settings.reuse);
}

bool needs_other_renderer(const Request& before, const Request& now) {
    return before.world != now.world || before.controls.tracer.tracer != now.controls.tracer.tracer;
}

bool differs_in(Mode mode, const Request& before, const Request& now) {
    const auto state = [&](const Request& request) {
        const RenderSettings settings = settings_of(request, mode);
        return std::tuple(request.scene.snapshot(), request.camera, settings.environment,
                          recipe_of(settings), request.controls.profile, request.controls.display);
    };
    return needs_other_renderer(before, now) || state(before) != state(now);
}

bool looks_different(const Controls& before, const Controls& now) {
    return std::tie(before.exposure, before.tone_map, before.display, before.aov) !=
           std::tie(now.exposure, now.tone_map, now.display, now.aov);
}

} // namespace

Picture::Picture(Device device) : device_(std::move(device)) {}

Step Picture::step(const Request& request, const vulkan::Target& target) {
    const bool has_moved = !last_ || differs_in(Mode::realtime, *last_, request);
    if (has_moved) {
        stillness_ = {};
        still_frames_ = 0;
    }
    Step step;
    if (has_moved || status_.failure.empty() || differs_in(Mode::reference, *last_, request) ||
        looks_different(last_->controls, request.controls)) {
        status_.failure.clear();
        try {
            advance(request, target, step);
        } catch (const DeviceLostError&) {
            throw;
        } catch (const Error& error) {
            status_.failure = error.what();
        }
    }
    last_ = request;
    status_.is_finished = status_.is_finished || !status_.failure.empty();
    status_.memory = device_.memory();
    step.status = status_;
    return step;
}

void Picture::advance(const Request& request, const vulkan::Target& target, Step& step) {
    const Controls& controls = request.controls;
    const Mode mode = controls.mode(still_frames_ >= frames_before_refining &&
                                    stillness_.seconds() >= seconds_before_refining);
    follow(request, mode);
    const bool is_better = mode == Mode::realtime ? add_frame() : add_samples(controls);
    status_.is_finished = status_.is_finished && mode == controls.mode(true);
    if (is_better || !last_ || looks_different(last_->controls, controls) ||
        (is_shown_ && request.wants_screenshot)) {
        show(request, target, step);
    }
    if (request.pick) {
        const glm::uvec2 pixel = glm::min(
            glm::uvec2(glm::max(*request.pick, 0.0) * glm::dvec2(request.size)), request.size - 1U);
        step.picked = renderer_->surfaces().at((pixel.y * request.size.x) + pixel.x);
    }
}

void Picture::follow(const Request& request, Mode mode) {
    if (!renderer_ || !last_ || needs_other_renderer(*last_, request)) {
        settings_.reset();
        renderer_.emplace(device_, request.controls.tracer);
        status_.tracer = renderer_->tracer();
    }
    const RenderSettings settings = settings_of(request, mode);
    const bool is_refinement = settings_ && settings_->mode == Mode::realtime && still_frames_ > 0;
    if (settings_ && recipe_of(*settings_) == recipe_of(settings)) {
        renderer_->update({.scene = request.scene,
                           .camera = settings.camera,
                           .environment = settings.environment,
                           .is_cut = request.is_cut});
    } else {
        if (is_refinement && request.controls.display == Display::difference) {
            realtime_image_ = renderer_->image();
        }
        renderer_->set_scene(request.scene, settings);
        still_frames_ = mode == Mode::realtime ? 0 : still_frames_;
        has_frame_queued_ = is_shown_ = false;
        samples_per_step_ = 1;
        samples_to_show_ = is_refinement ? samples_to_replace_realtime : 1;
    }
    settings_ = settings;
    status_.mode = mode;
}

bool Picture::add_frame() {
    status_.is_finished = still_frames_ >= most_still_frames;
    if (status_.is_finished) {
        return false;
    }
    renderer_->queue_frame();
    // Waiting for the frame before keeps the device busy, and the picture close behind the input.
    if (std::exchange(has_frame_queued_, true)) {
        status_.pass_seconds = renderer_->finish_frame().pass_seconds;
    }
    status_.samples = ++still_frames_;
    return true;
}

bool Picture::add_samples(const Controls& controls) {
    const std::uint32_t goal = controls.samples();
    const auto is_enough = [&](const RenderStats& stats) {
        return stats.samples >= goal || stats.has_converged;
    };
    RenderStats stats = renderer_->stats();
    if (is_enough(stats)) {
        status_.is_finished = true;
        return !is_shown_;
    }
    const bool has_restarted = stats.samples == 0 && is_shown_;
    if (has_restarted) {
        samples_per_step_ = 1;
    }
    const Stopwatch rendering;
    renderer_->render(std::min(samples_per_step_, goal - stats.samples));
    samples_per_step_ = rendering.seconds() < seconds_per_step / 2.0
                            ? std::min(2 * samples_per_step_, goal)
                            : std::max(samples_per_step_ * 3 / 4, 1U);

    stats = renderer_->stats();
    status_.samples = stats.samples;
    status_.is_finished = is_enough(stats);
    status_.pass_seconds = std::move(stats.pass_seconds);
    for (auto& [pass, seconds] : status_.pass_seconds) {
        seconds /= stats.samples;
    }
    if (!status_.is_finished && !has_restarted && stats.samples < samples_to_show_) {
        return false;
    }
    // Denoising and comparing take longer than a step, so they wait for the samples to double.
    const bool is_costly =
        settings_->denoiser != Denoiser::none || controls.display == Display::difference;
    samples_to_show_ = is_costly ? 2 * stats.samples : 1;
    return true;
}

void Picture::show(const Request& request, const vulkan::Target& target, Step& step) {
    const Controls& controls = request.controls;
    std::optional<float> exposure = controls.shown_choices(status_.mode).exposure;
    if (!exposure) {
        exposure = step.exposure = automatic_exposure(renderer_->image());
    }
    const DisplaySettings display{*exposure, controls.tone_map};
    if (controls.display == Display::aov) {
        step.host_picture = false_color(controls.aov, renderer_->aov(controls.aov), *exposure);
    } else if (controls.display == Display::difference && status_.mode == Mode::reference) {
        step.host_picture = difference_picture(realtime_image_, renderer_->image());
    } else {
        vulkan::write_picture(*renderer_, target, display);
        step.has_written_target = true;
    }
    is_shown_ = true;
    if (request.wants_screenshot) {
        step.screenshot =
            step.host_picture ? *step.host_picture : renderer_->display_image(display);
    }
}

} // namespace luxel::view
