#include "luxel/vulkan.hpp"

#include "api/renderer_state.hpp"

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

} // namespace luxel::vulkan
