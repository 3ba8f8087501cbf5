#pragma once

#include "gpu/host_image.hpp"
#include "render/realtime/foreign_denoiser.hpp"

#include <vector>

namespace luxel::render {

/// Realtime's guides as images that a host may use.
class GuideImages {
public:
    /// With a denoiser's output if the settings ask for Denoiser::host.
    GuideImages(gpu::Device& device, const RenderSettings& settings, std::uint64_t generation);

    [[nodiscard]] vulkan::Guides fill(gpu::Commands& commands, const GuideBuffers& buffers,
                                      const FrameFacts& facts) const;
    /// It keeps pointers to this and to `denoiser`, and is empty if that is.
    [[nodiscard]] ForeignDenoiser calling(const vulkan::DenoiserCallback& denoiser) const;

private:
    VkExtent2D size_;
    std::uint64_t generation_;
    std::vector<gpu::LentImage> images_;
    gpu::LentImage output_;
};

} // namespace luxel::render
