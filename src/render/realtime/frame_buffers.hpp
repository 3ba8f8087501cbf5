#pragma once

#include "gpu/device.hpp"
#include "render/realtime/features.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace luxel::render {

/// Two buffers that frames write in turn, each reading the other's.
struct PingPong {
    std::array<gpu::Buffer, 2> buffers;

    explicit operator bool() const { return static_cast<bool>(buffers[0]); }
    [[nodiscard]] const gpu::Buffer& now(std::uint32_t frame) const {
        return buffers.at(frame % 2);
    }
    [[nodiscard]] const gpu::Buffer& last(std::uint32_t frame) const { return now(frame + 1); }
};

/// All that is kept of one signal. A host's denoiser needs no history, and leaves that null.
struct SignalBuffers {
    gpu::Buffer samples;
    gpu::Buffer lobes;
    gpu::Buffer emission;
    gpu::Buffer probes;
    gpu::Buffer motion;
    /// Once the temporal pass has read the last frame's of these two, they are free for other use.
    PingPong g_buffer;
    PingPong light;
    PingPong colors;

    explicit operator bool() const { return static_cast<bool>(samples); }
};

/// All that the realtime passes keep for each pixel. What a stage does not need is null.
struct FrameBuffers {
    FrameBuffers(gpu::Device& device, const RenderSettings& settings);

    /// These, with and without whatever `features` say.
    [[nodiscard]] FrameBuffers fitted_to(gpu::Device& device, const Features& features) const;

    glm::uvec2 size;
    glm::uvec2 probe_count;
    glm::uvec2 patch_count;

    SignalBuffers diffuse;
    SignalBuffers specular;
    gpu::Buffer witnesses;
    PingPong receivers;
    PingPong direct_reservoirs;
    PingPong indirect_reservoirs;
    gpu::Buffer layers;
    PingPong layer_means;
    /// A host's denoiser fills the first, which is read out into the second.
    gpu::Buffer foreign_colors;
    gpu::Buffer foreign_picture;
    gpu::Buffer tallies;
    gpu::Buffer changes;
    gpu::Buffer counters;

private:
    [[nodiscard]] SignalBuffers create_signal(gpu::Device& device) const;

    bool keeps_history_;
};

[[nodiscard]] gpu::Buffer create_image(gpu::Device& device, const glm::uvec2& size,
                                       std::uint64_t pixel_bytes, std::string_view purpose);

} // namespace luxel::render
