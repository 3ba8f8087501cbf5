#include "render/realtime/frame_buffers.hpp"

#include "render/layers.h"
#include "render/realtime/passes.h"

namespace luxel::render {
namespace {

// The shaders' g_buffer.slang, records.slang and reservoir.slang have the layouts.
constexpr std::uint64_t g_buffer_bytes = 18;
constexpr std::uint64_t light_bytes = 16;
constexpr std::uint64_t lobe_bytes = 4;
constexpr std::uint64_t color_bytes = 8;
constexpr std::uint64_t motion_bytes = 4;
constexpr std::uint64_t receiver_bytes = 16;
constexpr std::uint64_t reservoir_bytes = 32;
constexpr std::uint64_t layer_bytes = shared::split_layer_count * sizeof(glm::vec3);

PingPong create_pair(gpu::Device& device, const glm::uvec2& size, std::uint64_t pixel_bytes,
                     std::string_view purpose) {
    return {{create_image(device, size, pixel_bytes, purpose),
             create_image(device, size, pixel_bytes, purpose)}};
}

glm::uvec2 covering(const glm::uvec2& size, std::uint32_t side) {
    return (size + side - 1U) / side;
}

template <typename Buffers, typename Create>
void keep_if(bool is_needed, Buffers& buffers, const Create& create) {
    if (!is_needed) {
        buffers = {};
    } else if (!buffers) {
        buffers = create();
    }
}

} // namespace

gpu::Buffer create_image(gpu::Device& device, const glm::uvec2& size, std::uint64_t pixel_bytes,
                         std::string_view purpose) {
    return device.create_buffer(pixel_bytes * size.x * size.y, {purpose});
}

FrameBuffers::FrameBuffers(gpu::Device& device, const RenderSettings& settings)
    : size(settings.width, settings.height), probe_count(covering(size, shared::probe_spacing)),
      patch_count(covering(probe_count, shared::probes_in_a_patch)),
      tallies(create_image(device, patch_count, sizeof(shared::Tally), "changes of light")),
      changes(create_image(device, patch_count, sizeof(glm::vec2), "changes of light")),
      counters(device.create_buffer(sizeof(shared::PathCounters), {"path counters"})),
      keeps_history_(settings.denoiser != Denoiser::host) {
    diffuse = create_signal(device);
    if (settings.split_light) {
        layers = create_image(device, size, layer_bytes, "the split light");
    }
    if (settings.split_light && keeps_history_) {
        layer_means = create_pair(device, size, layer_bytes, "the split light");
    }
    if (!keeps_history_) {
        foreign_colors = create_image(device, size, sizeof(glm::vec4), "the picture");
        foreign_picture = create_image(device, size, sizeof(glm::vec3), "the picture");
    }
    device.submit([&](gpu::Commands& commands) { commands.clear(counters); });
}

SignalBuffers FrameBuffers::create_signal(gpu::Device& device) const {
    SignalBuffers signal{.samples = create_image(device, size, light_bytes, "a frame's samples"),
                         .probes = create_image(device, probe_count, light_bytes, "probes")};
    if (keeps_history_) {
        signal.motion = create_image(device, size, motion_bytes, "motion vectors");
        signal.g_buffer = create_pair(device, size, g_buffer_bytes, "the G-buffer");
        signal.light = create_pair(device, size, light_bytes, "the light's history");
        signal.colors = create_pair(device, size, color_bytes, "the picture");
    } else {
        signal.g_buffer.buffers.fill(create_image(device, size, g_buffer_bytes, "the G-buffer"));
    }
    return signal;
}

FrameBuffers FrameBuffers::fitted_to(gpu::Device& device, const Features& features) const {
    const auto create_emission = [&] {
        return create_image(device, size, color_bytes, "emitted light");
    };
    const auto create_reservoirs = [&] {
        return create_pair(device, size, reservoir_bytes, "reservoirs");
    };
    FrameBuffers fitted = *this;
    keep_if(features.specular, fitted.specular, [&] { return create_signal(device); });
    for (SignalBuffers* signal : {&fitted.diffuse, &fitted.specular}) {
        keep_if(features.specular, signal->lobes,
                [&] { return create_image(device, size, lobe_bytes, "hit distances"); });
    }
    keep_if(features.emission, fitted.diffuse.emission, create_emission);
    keep_if(features.emission && features.specular, fitted.specular.emission, create_emission);
    keep_if(features.reuses(), fitted.witnesses,
            [&] { return create_image(device, probe_count, light_bytes, "probes"); });
    keep_if(features.reuses(), fitted.receivers,
            [&] { return create_pair(device, size, receiver_bytes, "reservoirs"); });
    keep_if(features.direct_reuse, fitted.direct_reservoirs, create_reservoirs);
    keep_if(features.indirect_reuse, fitted.indirect_reservoirs, create_reservoirs);
    return fitted;
}

} // namespace luxel::render
