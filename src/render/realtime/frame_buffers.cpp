#include "render/realtime/frame_buffers.hpp"

#include "render/layers.h"
#include "render/realtime/passes.h"

namespace luxel::render {
namespace {

// The shaders' g_buffer.slang and records.slang have the layouts.
constexpr std::uint64_t g_buffer_bytes = 18;
constexpr std::uint64_t light_bytes = 16;
constexpr std::uint64_t color_bytes = 8;
constexpr std::uint64_t motion_bytes = 4;
constexpr std::uint64_t layer_bytes = shared::split_layer_count * sizeof(glm::vec3);

gpu::Buffer create_image(gpu::Device& device, const glm::uvec2& size, std::uint64_t pixel_bytes,
                         std::string_view purpose) {
    return device.create_buffer(pixel_bytes * size.x * size.y, {purpose});
}

glm::uvec2 covering(const glm::uvec2& size, std::uint32_t side) {
    return (size + side - 1U) / side;
}

} // namespace

FrameBuffers::FrameBuffers(gpu::Device& device, const RenderSettings& settings)
    : size(settings.width, settings.height), probe_count(covering(size, shared::probe_spacing)),
      patch_count(covering(probe_count, shared::probes_in_a_patch)),
      samples(create_image(device, size, light_bytes, "a frame's samples")),
      motion(create_image(device, size, motion_bytes, "motion vectors")),
      probes(create_image(device, probe_count, light_bytes, "probes")),
      tallies(create_image(device, patch_count, sizeof(shared::Tally), "changes of light")),
      changes(create_image(device, patch_count, sizeof(glm::vec2), "changes of light")),
      counters(device.create_buffer(sizeof(shared::PathCounters), {"path counters"})) {
    const auto create_layers = [&] {
        return settings.split_light ? create_image(device, size, layer_bytes, "the split light")
                                    : gpu::Buffer();
    };
    for (History* history : {&now, &last}) {
        *history = {.g_buffer = create_image(device, size, g_buffer_bytes, "the G-buffer"),
                    .light = create_image(device, size, light_bytes, "the light's history"),
                    .colors = create_image(device, size, color_bytes, "the picture"),
                    .layer_means = create_layers()};
    }
    layers = create_layers();
    device.submit([&](gpu::Commands& commands) { commands.clear(counters); });
}

void FrameBuffers::make_room_for_emission(gpu::Device& device) {
    if (!emission) {
        emission = create_image(device, size, color_bytes, "emitted light");
    }
}

} // namespace luxel::render
