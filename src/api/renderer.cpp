#include "luxel/renderer.hpp"

#include "luxel/error.hpp"
#include "render/guides.hpp"
#include "render/reference.hpp"
#include "render/tone_map.hpp"

namespace luxel {

class Renderer::State {
public:
    State(const Device& owner, const TracerSettings& settings)
        : device(owner.handle()), tracer(settings) {
        tracer.tracer = trace::choose_tracer(device->info(), settings.tracer);
    }

    [[nodiscard]] render::Reference& reference() {
        if (!reference_) {
            throw InputError("the renderer has no scene yet");
        }
        return *reference_;
    }

    /// The old picture goes only once the new one has its memory.
    void restart(std::shared_ptr<const scene::Snapshot> snapshot, const RenderSettings& settings) {
        validate(settings);
        const render::Stage* earlier = reference_ ? &reference_->stage() : nullptr;
        reference_ = render::Reference(
            *device, render::Stage(*device, std::move(snapshot), tracer, settings, earlier));
        compile_seconds += reference_->compile_seconds();
        // Work in flight would hold this picture's memory even after the renderer ends.
        device->wait_idle();
    }

    std::shared_ptr<gpu::Device> device;
    TracerSettings tracer;
    double compile_seconds = 0.0;

private:
    std::optional<render::Reference> reference_;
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
    state_->restart(state_->reference().stage().scene().shared_snapshot(), settings);
}

void Renderer::render(std::uint32_t samples, const ProgressCallback& progress) {
    state_->reference().render(samples, progress);
}

Image Renderer::image() {
    return state_->reference().layer(shared::layer_total);
}

DisplayImage Renderer::display_image(const DisplaySettings& settings) {
    if (!(std::abs(settings.exposure) <= 100.0F)) {
        throw InputError("the exposure must lie between -100 and 100");
    }
    const render::Reference& reference = state_->reference();
    const RenderSettings& picture = reference.stage().settings();
    return render::tone_map(*state_->device, reference.means(), {picture.width, picture.height},
                            settings);
}

Image Renderer::aov(Aov which) {
    const render::Reference& reference = state_->reference();
    if (which != Aov::sun && which != Aov::sky && which != Aov::indirect) {
        return render::guide_image(*state_->device, reference.stage(), which);
    }
    if (!reference.stage().settings().split_light) {
        throw InputError("the sun, sky and indirect AOVs need RenderSettings::split_light");
    }
    return reference.layer(which == Aov::sun   ? shared::layer_sun
                           : which == Aov::sky ? shared::layer_sky
                                               : shared::layer_indirect);
}

std::vector<PixelSurface> Renderer::surfaces() {
    std::vector<PixelSurface> surfaces;
    render::trace_guides(*state_->device, state_->reference().stage(),
                         [&](const PixelSurface& surface) { surfaces.push_back(surface); });
    return surfaces;
}

Tracer Renderer::tracer() const {
    return state_->tracer.tracer;
}

RenderStats Renderer::stats() const {
    RenderStats stats = state_->reference().stats();
    stats.build_seconds = state_->reference().stage().scene().build_seconds();
    stats.compile_seconds = state_->compile_seconds;
    return stats;
}

} // namespace luxel
