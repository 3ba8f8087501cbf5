#include "luxel/vulkan.hpp"

#include "api/renderer_state.hpp"
#include "render/present/guide_images.hpp"
#include "render/realtime/realtime.hpp"

namespace luxel::vulkan {
namespace {

void write(Renderer& renderer, const Target& target, float exposure,
           std::optional<ToneMap> tone_map) {
    Renderer::State& state = renderer.state();
    const Renderer::State::Picture& picture = state.picture();
    const RenderSettings& settings = picture.stage.settings();
    const auto present = [&] {
        state.presenter.present(
            *state.device,
            {picture.profile->radiance(), {settings.width, settings.height}, exposure, tone_map},
            target);
    };
    if (settings.mode == Mode::realtime) {
        state.device->beside_frames(present);
    } else {
        present();
    }
}

} // namespace

Device adopt_device(const HostDevice& host) {
    return Device(std::make_shared<gpu::Device>(host));
}

void write_picture(Renderer& renderer, const Target& target, const DisplaySettings& display) {
    write(renderer, target, display.exposure, display.tone_map);
}

void write_radiance(Renderer& renderer, const Target& target, float exposure) {
    write(renderer, target, exposure, std::nullopt);
}

Guides guides(Renderer& renderer, const std::vector<Semaphore>& signal) {
    Renderer::State& state = renderer.state();
    render::Realtime& realtime = state.realtime();
    const render::FrameFacts facts = realtime.last_facts();
    const render::GuideImages& images = state.guide_images();
    const render::GuideBuffers& buffers = realtime.guides();
    Guides filled;
    state.device->beside_frames([&] {
        state.device->submit([&](gpu::Commands& commands) {
            filled = images.fill(commands, buffers, facts);
            gpu::add_semaphores(commands, {}, signal);
        });
    });
    return filled;
}

void set_denoiser(Renderer& renderer, DenoiserCallback denoiser) {
    renderer.state().set_denoiser(std::move(denoiser));
}

} // namespace luxel::vulkan
