#pragma once

#include "gpu/device.hpp"
#include "luxel/settings.hpp"

#include <optional>

namespace luxel::vulkan {
struct Target;
}

namespace luxel::render {

/// Scales, tone-maps and packs pictures into a host's images.
class Presenter {
public:
    struct Picture {
        /// Three floats for each pixel.
        gpu::Buffer radiance;
        glm::uvec2 size{};
        float exposure = 0.0F;
        /// None keeps the radiance.
        std::optional<ToneMap> tone_map;
    };

    /// Makes one submission.
    void present(gpu::Device& device, const Picture& picture, const vulkan::Target& target);

private:
    gpu::Buffer texels_;
};

} // namespace luxel::render
