#include "api/renderer_state.hpp"

#include "core/log.hpp"
#include "core/own_tasks.hpp"
#include "luxel/error.hpp"
#include "luxel/stopwatch.hpp"
#include "render/present/guide_images.hpp"
#include "render/realtime/realtime.hpp"
#include "render/reference.hpp"
#include "render/tone_map.hpp"

#include <fmt/core.h>

namespace luxel {
namespace {

/// Reprojection needs every ray to pass through one eye.
RenderSettings as_rendered(RenderSettings settings) {
    if (settings.mode == Mode::realtime) {
        settings.camera.aperture_radius = 0.0;
    }
    return settings;
}

} // namespace

Renderer::State::State(const Device& owner, const TracerSettings& settings)
    : device(owner.handle()), tracer(settings) {
    tracer.tracer = trace::choose_tracer(device->info(), settings.tracer);
}

Renderer::State::Picture& Renderer::State::picture() {
    if (!picture_) {
        throw InputError("the renderer has no scene yet");
    }
    restore(*picture_);
    return *picture_;
}

render::Realtime& Renderer::State::realtime() {
    auto* profile = dynamic_cast<render::Realtime*>(picture().profile.get());
    if (profile == nullptr) {
        throw InputError("only the realtime profile has frames");
    }
    return *profile;
}

void Renderer::State::restart(const SharedSnapshot& snapshot,
                              const RenderSettings& wanted_settings) {
    validate(wanted_settings);
    const RenderSettings settings = as_rendered(wanted_settings);
    if (settings.camera != wanted_settings.camera) {
        log(LogLevel::warning, "the realtime profile has no depth of field");
    }
    std::unique_ptr<render::Profile> profile;
    if (settings.mode == Mode::realtime) {
        profile = std::make_unique<render::Realtime>(*device, tracer, settings);
    } else {
        render::prepare_tone_map(*device);
        profile = std::make_unique<render::Reference>(*device, settings);
    }
    auto images = settings.denoiser == Denoiser::host ? create_guide_images(settings) : nullptr;
    render::Stage stage = show(*profile, snapshot, settings, false);
    picture_ = {.stage = std::move(stage),
                .profile = std::move(profile),
                .wanted = snapshot,
                .guide_images = std::move(images)};
    connect_denoiser();
    // Work in flight would hold the old picture's memory, even after the renderer ends.
    device->wait_idle();
}

void Renderer::State::update(SharedSnapshot snapshot, const RenderSettings& wanted_settings,
                             bool is_cut) {
    const RenderSettings settings = as_rendered(wanted_settings);
    Picture& shown = picture();
    const RenderSettings& before = shown.stage.settings();
    const bool is_other_view =
        is_cut || settings.camera != before.camera || settings.environment != before.environment;
    const bool is_new = snapshot != shown.wanted;
    const bool is_hopeful =
        is_new || !shown.retry || shown.retry->is_due(device->ledger().headroom());
    if (is_hopeful && (is_other_view || snapshot != shown.stage.scene().shared_snapshot())) {
        try {
            shown.stage = show(*shown.profile, snapshot, settings, is_cut);
            shown.wanted = std::move(snapshot);
            shown.retry.reset();
            return;
        } catch (const BudgetError& refusal) {
            if (is_new || !shown.retry) {
                shown.retry.emplace();
                log(LogLevel::warning, fmt::format("version {} of the scene waits for room: {}",
                                                   snapshot->version, refusal.what()));
            }
            shown.retry->note(refusal, device->ledger().headroom());
        }
    }
    shown.wanted = std::move(snapshot);
    restore(shown);
    if (is_other_view) {
        render::Stage stage = shown.stage.seen_with(*device, settings.camera, settings.environment);
        shown.profile->show(stage, is_cut);
        shown.stage = std::move(stage);
    }
}

void Renderer::State::retry_refused_scene() {
    const Picture& shown = picture();
    if (shown.wanted != shown.stage.scene().shared_snapshot()) {
        with_own_tasks([&] { update(shown.wanted, shown.stage.settings(), false); });
    }
}

std::shared_ptr<const render::GuideImages>
Renderer::State::create_guide_images(const RenderSettings& settings) {
    return std::make_shared<render::GuideImages>(*device, settings, ++guide_generations_);
}

const render::GuideImages& Renderer::State::guide_images() {
    Picture& shown = picture();
    if (!shown.guide_images) {
        shown.guide_images = create_guide_images(shown.stage.settings());
    }
    return *shown.guide_images;
}

void Renderer::State::set_denoiser(vulkan::DenoiserCallback denoiser) {
    denoiser_ = std::move(denoiser);
    connect_denoiser();
}

void Renderer::State::connect_denoiser() {
    if (picture_ && picture_->stage.settings().denoiser == Denoiser::host) {
        realtime().set_denoiser(guide_images().calling(denoiser_));
    }
}

/// The new stage changes the old one's scene in place, so a later failure leaves that to undo.
render::Stage Renderer::State::show(render::Profile& profile, const SharedSnapshot& snapshot,
                                    const RenderSettings& settings, bool is_cut) {
    const render::Stage* earlier = picture_ ? &picture_->stage : nullptr;
    const SharedSnapshot shown = picture_ ? earlier->scene().shared_snapshot() : nullptr;
    const std::uint64_t updates = picture_ ? earlier->scene().work().updates : 0;
    try {
        render::Stage stage(*device, snapshot, tracer, settings, earlier);
        const Stopwatch compiling;
        profile.show(stage, is_cut);
        compile_seconds += compiling.seconds();
        return stage;
    } catch (...) {
        if (picture_ && !picture_->to_restore && earlier->scene().work().updates != updates) {
            picture_->to_restore = shown;
        }
        throw;
    }
}

void Renderer::State::restore(Picture& shown) {
    if (shown.to_restore) {
        with_own_tasks([&] {
            shown.stage = render::Stage(*device, shown.to_restore, tracer, shown.stage.settings(),
                                        &shown.stage);
            shown.profile->show_again(shown.stage);
        });
        shown.to_restore = nullptr;
    }
}

} // namespace luxel
