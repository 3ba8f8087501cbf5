#include "luxel/renderer.hpp"

#include "core/log.hpp"
#include "io/oidn.hpp"
#include "luxel/error.hpp"
#include "luxel/stopwatch.hpp"
#include "render/realtime/realtime.hpp"
#include "render/reference.hpp"
#include "render/tone_map.hpp"

#include <fmt/core.h>

namespace luxel {
namespace {

using SharedSnapshot = std::shared_ptr<const scene::Snapshot>;

/// Reprojection needs every ray to pass through one eye.
RenderSettings as_rendered(RenderSettings settings) {
    if (settings.mode == Mode::realtime) {
        settings.camera.aperture_radius = 0.0;
    }
    return settings;
}

/// Checking a sky reads its whole image, which would take longer than a frame.
void validate_but_for(const Sky& checked, RenderSettings settings) {
    if (settings.environment.sky == checked) {
        settings.environment.sky = {};
    }
    validate(settings);
}

} // namespace

void check_installed(Denoiser denoiser) {
    if (denoiser == Denoiser::oidn) {
        io::check_for_oidn();
    }
}

class Renderer::State {
public:
    State(const Device& owner, const TracerSettings& settings)
        : device(owner.handle()), tracer(settings) {
        tracer.tracer = trace::choose_tracer(device->info(), settings.tracer);
    }

    struct Picture {
        render::Stage stage;
        std::unique_ptr<render::Profile> profile;
        /// Newer than the stage's own while the budget refuses it.
        SharedSnapshot wanted;
        /// Trying again is costly, so it waits until there is more.
        std::optional<std::uint64_t> room_at_refusal;
    };

    [[nodiscard]] Picture& picture() {
        if (!picture_) {
            throw InputError("the renderer has no scene yet");
        }
        return *picture_;
    }

    [[nodiscard]] render::Realtime& realtime() {
        auto* profile = dynamic_cast<render::Realtime*>(picture().profile.get());
        if (profile == nullptr) {
            throw InputError("only the realtime profile has frames");
        }
        return *profile;
    }

    /// The old picture goes only once the new one has its memory.
    void restart(const SharedSnapshot& snapshot, const RenderSettings& wanted_settings) {
        validate(wanted_settings);
        const RenderSettings settings = as_rendered(wanted_settings);
        if (settings.camera != wanted_settings.camera) {
            log(LogLevel::warning, "the realtime profile has no depth of field");
        }
        std::unique_ptr<render::Profile> profile;
        if (settings.mode == Mode::realtime) {
            profile = std::make_unique<render::Realtime>(*device, tracer, settings);
        } else {
            profile = std::make_unique<render::Reference>(*device, settings);
        }
        render::Stage stage = show(*profile, snapshot, settings, false);
        picture_ = {std::move(stage), std::move(profile), snapshot};
        // Work in flight would hold the old picture's memory, even after the renderer ends.
        device->wait_idle();
    }

    /// Shows `snapshot` if the budget allows, and else the one that is shown already.
    void update(SharedSnapshot snapshot, const RenderSettings& settings, bool is_cut) {
        Picture& shown = picture();
        const RenderSettings& before = shown.stage.settings();
        const bool is_other_view = is_cut || settings.camera != before.camera ||
                                   settings.environment != before.environment;
        const bool is_new = snapshot != shown.wanted;
        const bool is_hopeful =
            is_new || !shown.room_at_refusal || device->ledger().headroom() > shown.room_at_refusal;
        if (is_hopeful && (is_other_view || snapshot != shown.stage.scene().shared_snapshot())) {
            try {
                shown.stage = show(*shown.profile, snapshot, settings, is_cut);
                shown.wanted = std::move(snapshot);
                shown.room_at_refusal.reset();
                return;
            } catch (const BudgetError& refusal) {
                if (is_new || !shown.room_at_refusal) {
                    log(LogLevel::warning, fmt::format("version {} of the scene waits for room: {}",
                                                       snapshot->version, refusal.what()));
                }
                shown.room_at_refusal = device->ledger().headroom();
            }
        }
        if (is_other_view) {
            render::Stage stage =
                shown.stage.seen_with(*device, settings.camera, settings.environment);
            shown.profile->show(stage, is_cut);
            shown.stage = std::move(stage);
        }
        shown.wanted = std::move(snapshot);
    }

    void retry_refused_scene() {
        const Picture& shown = picture();
        if (shown.wanted != shown.stage.scene().shared_snapshot()) {
            update(shown.wanted, RenderSettings(shown.stage.settings()), false);
        }
    }

    std::shared_ptr<gpu::Device> device;
    TracerSettings tracer;
    double compile_seconds = 0.0;

private:
    /// The new stage changes the old one's scene in place, so a later failure has to undo that.
    render::Stage show(render::Profile& profile, const SharedSnapshot& snapshot,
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
            if (picture_ && earlier->scene().work().updates != updates) {
                picture_->stage =
                    render::Stage(*device, shown, tracer, earlier->settings(), earlier);
                picture_->profile->show(picture_->stage, false);
            }
            throw;
        }
    }

    std::optional<Picture> picture_;
};

Renderer::Renderer(const Device& device, const TracerSettings& settings)
    : state_(std::make_unique<State>(device, settings)) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_scene(const Scene& scene, const RenderSettings& settings) {
    state_->restart(scene.snapshot(), settings);
}

void Renderer::set_settings(const RenderSettings& settings) {
    const SharedSnapshot wanted = state_->picture().wanted;
    state_->restart(shown_scene().snapshot(), settings);
    state_->picture().wanted = wanted;
}

void Renderer::update(const Update& change) {
    const State::Picture& shown = state_->picture();
    RenderSettings settings = shown.stage.settings();
    settings.camera = change.camera.value_or(settings.camera);
    settings.environment = change.environment.value_or(settings.environment);
    validate_but_for(shown.stage.settings().environment.sky, settings);
    state_->update(change.scene ? change.scene->snapshot() : shown.wanted, as_rendered(settings),
                   change.is_cut);
}

Scene Renderer::shown_scene() const {
    return Scene(state_->picture().stage.scene().shared_snapshot());
}

void Renderer::render(std::uint32_t count, const ProgressCallback& progress) {
    state_->retry_refused_scene();
    state_->picture().profile->render(count, progress);
}

void Renderer::queue_frame() {
    render::Realtime& realtime = state_->realtime();
    state_->retry_refused_scene();
    realtime.queue_frame();
}

FrameStats Renderer::finish_frame() {
    return state_->realtime().finish_frame();
}

Image Renderer::image() {
    const State::Picture& picture = state_->picture();
    return render::read_image(*state_->device, picture.profile->radiance(),
                              picture.stage.settings());
}

DisplayImage Renderer::display_image(const DisplaySettings& settings) {
    if (!(std::abs(settings.exposure) <= 100.0F)) {
        throw InputError("the exposure must lie between -100 and 100");
    }
    const State::Picture& picture = state_->picture();
    const RenderSettings& size = picture.stage.settings();
    return render::tone_map(*state_->device, picture.profile->radiance(), {size.width, size.height},
                            settings);
}

Image Renderer::aov(Aov which) {
    const State::Picture& picture = state_->picture();
    if (!is_guide(which)) {
        return picture.profile->aov(which);
    }
    return render::guide_image(picture.stage.settings(), which,
                               [&](const auto& visit) { picture.profile->visit_surfaces(visit); });
}

std::vector<PixelSurface> Renderer::surfaces() {
    std::vector<PixelSurface> surfaces;
    state_->picture().profile->visit_surfaces(
        [&](const PixelSurface& surface) { surfaces.push_back(surface); });
    return surfaces;
}

Tracer Renderer::tracer() const {
    return state_->tracer.tracer;
}

RenderStats Renderer::stats() const {
    RenderStats stats = state_->picture().profile->stats();
    stats.build_seconds = state_->picture().stage.scene().build_seconds();
    stats.compile_seconds = state_->compile_seconds;
    return stats;
}

} // namespace luxel
