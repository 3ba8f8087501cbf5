#pragma once

#include "gpu/device.hpp"
#include "shade/emitter.hpp"
#include "shade/light_tree.h"

namespace luxel::shade {

/// Every light but the sun and the sky, on the device. There may be none.
class LightTree {
public:
    LightTree(gpu::Device& device, std::span<const Emitter> emitters,
              std::span<const DirectionalLight> directionals);

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    gpu::Buffer nodes_;
    gpu::Buffer emitters_;
    gpu::Buffer slots_;
    gpu::Buffer directionals_;
    /// Without its addresses.
    shared::LightTree parameters_{};
    bool has_points_ = false;
};

} // namespace luxel::shade
