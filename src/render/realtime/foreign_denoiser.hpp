#pragma once

#include "gpu/device.hpp"
#include "luxel/renderer.hpp"

#include <functional>

namespace luxel::render {

class Stage;
struct Frame;

/// What other denoisers take, as docs/denoisers.md defines it. Texels are tightly packed, top row
/// first.
struct GuideBuffers {
    GuideBuffers(gpu::Device& device, const glm::uvec2& size);

    /// These five are R32G32B32A32_SFLOAT.
    gpu::Buffer noisy;
    gpu::Buffer diffuse;
    gpu::Buffer specular;
    gpu::Buffer emission;
    gpu::Buffer normal_roughness;
    /// These two are R16G16B16A16_UNORM.
    gpu::Buffer diffuse_albedo;
    gpu::Buffer specular_albedo;
    /// These two are R32_SFLOAT.
    gpu::Buffer view_depth;
    gpu::Buffer mirror_distance;
    /// R32G32_SFLOAT.
    gpu::Buffer motion;
    /// A2B10G10R10_UNORM_PACK32.
    gpu::Buffer packed_normal;
};

struct FrameFacts {
    glm::uvec2 size{0};
    std::uint32_t number = 0;
    /// From each pixel's centre to its camera ray, in pixels right and down.
    glm::vec2 jitter{0.0F};
    /// No earlier frame has any bearing on this one, and the last camera is this one.
    bool restarts = true;
    Camera camera;
    Camera last_camera;
};

/// Is called while a frame is recorded, and has `output` filled with four floats for each pixel.
using ForeignDenoiser = std::function<void(gpu::Commands&, const GuideBuffers&, const FrameFacts&,
                                           const gpu::Buffer& output)>;

[[nodiscard]] FrameFacts facts_of(const Frame& frame);

[[nodiscard]] const gpu::Pipeline& guide_pipeline(gpu::Device& device, const Stage& stage);

/// Fills `guides` from the frame's samples. `stage` has the frame's camera.
void record_guides(gpu::Pass pass, const Stage& stage, const Frame& frame,
                   const GuideBuffers& guides);

/// Aov::motion, or one from Aov::noisy on.
[[nodiscard]] Image read_guide(gpu::Device& device, const GuideBuffers& guides,
                               const glm::uvec2& size, Aov which);

} // namespace luxel::render
