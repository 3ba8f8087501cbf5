#include "luxel/renderer.hpp"

#include "api/renderer_state.hpp"
#include "core/own_tasks.hpp"
#include "core/require.hpp"
#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "io/oidn.hpp"
#include "luxel/image_metrics.hpp"
#include "luxel/output_file.hpp"
#include "render/realtime/realtime.hpp"
#include "render/reference.hpp"
#include "render/tone_map.hpp"

namespace luxel {
namespace {

/// Checking a sky reads its whole image, which would take longer than a frame.
void validate_but_for(const Sky& checked, RenderSettings settings) {
    if (settings.environment.sky == checked) {
        settings.environment.sky = {};
    }
    validate(settings);
}

/// Null in realtime.
render::Reference* as_reference(Renderer::State& state) {
    return dynamic_cast<render::Reference*>(state.picture().profile.get());
}

render::Reference& with_checkpoints(Renderer::State& state) {
    render::Reference* reference = as_reference(state);
    require(reference != nullptr, "only the reference profile has checkpoints");
    return *reference;
}

} // namespace

void check_installed(Denoiser denoiser) {
    if (denoiser == Denoiser::oidn) {
        io::check_for_oidn();
    }
}

Renderer::Renderer(const Device& device, const TracerSettings& settings)
    : state_(std::make_unique<State>(device, settings)) {}

Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_scene(const Scene& scene, const RenderSettings& settings) {
    with_own_tasks([&] { state_->restart(scene.snapshot(), settings); });
}

void Renderer::set_settings(const RenderSettings& settings) {
    const State::SharedSnapshot wanted = state_->picture().wanted;
    set_scene(shown_scene(), settings);
    state_->picture().wanted = wanted;
}

void Renderer::update(const Update& change) {
    const State::Picture& shown = state_->picture();
    RenderSettings settings = shown.stage.settings();
    settings.camera = change.camera.value_or(settings.camera);
    settings.environment = change.environment.value_or(settings.environment);
    validate_but_for(shown.stage.settings().environment.sky, settings);
    with_own_tasks([&] {
        state_->update(change.scene ? change.scene->snapshot() : shown.wanted, settings,
                       change.is_cut);
    });
}

Scene Renderer::shown_scene() const {
    return Scene(state_->picture().stage.scene().shared_snapshot());
}

void Renderer::render(std::uint32_t count, const ProgressCallback& progress) {
    state_->retry_refused_scene();
    state_->picture().profile->render(count, progress);
}

void Renderer::save_checkpoint(const std::filesystem::path& file) {
    write_file(file, with_checkpoints(*state_).checkpoint());
}

void Renderer::resume(const std::filesystem::path& file) {
    render::Reference& reference = with_checkpoints(*state_);
    io::naming(file.string(), [&] { reference.resume(io::read_file(file)); });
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
    if (render::Reference* reference = as_reference(*state_)) {
        return with_own_tasks([&] { return reference->image(); });
    }
    const State::Picture& picture = state_->picture();
    return render::read_image(*state_->device, picture.profile->radiance(),
                              picture.stage.settings());
}

DisplayImage Renderer::display_image(const DisplaySettings& settings) {
    if (render::Reference* reference = as_reference(*state_)) {
        return with_own_tasks([&] { return reference->display_image(settings); });
    }
    const State::Picture& picture = state_->picture();
    const RenderSettings& size = picture.stage.settings();
    return render::tone_map(*state_->device, picture.profile->radiance(), {size.width, size.height},
                            settings);
}

Image Renderer::aov(Aov which) {
    const State::Picture& picture = state_->picture();
    require(is_in_profile(which, Mode::realtime) || as_reference(*state_) != nullptr,
            "only the reference profile has that AOV");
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

float Renderer::exposure() {
    render::Reference* reference = as_reference(*state_);
    return with_own_tasks(
        [&] { return reference != nullptr ? reference->exposure() : automatic_exposure(image()); });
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
