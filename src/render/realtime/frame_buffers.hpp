#pragma once

#include "gpu/device.hpp"
#include "luxel/settings.hpp"

namespace luxel::render {

/// All that the realtime passes keep for each pixel.
struct FrameBuffers {
    FrameBuffers(gpu::Device& device, const RenderSettings& settings);

    /// What one frame leaves for the next.
    struct History {
        gpu::Buffer g_buffer;
        gpu::Buffer light;
        gpu::Buffer colors;
        /// Null unless the light is split.
        gpu::Buffer layer_means;
    };

    glm::uvec2 size;
    glm::uvec2 probe_count;
    glm::uvec2 patch_count;

    History now;
    /// Once the temporal pass has read its G-buffer and its light, they are free for other use.
    History last;
    gpu::Buffer samples;
    gpu::Buffer motion;
    /// Null until a scene has emitters.
    gpu::Buffer emission;
    gpu::Buffer layers;
    gpu::Buffer probes;
    gpu::Buffer tallies;
    gpu::Buffer changes;
    gpu::Buffer counters;

    void make_room_for_emission(gpu::Device& device);
};

} // namespace luxel::render
