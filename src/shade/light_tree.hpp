#pragma once

#include "gpu/update.hpp"
#include "shade/packed_light_tree.hpp"

#include <span>

namespace luxel::shade {

/// Every light but the sun and the sky, on the device. There may be none.
class LightTree {
public:
    /// With an empty tree.
    LightTree(gpu::Device& device, std::span<const DirectionalLight> directionals);

    /// `render_origin` is that of render space, in the space of the tree's emitters.
    void follow(gpu::Update& update, PackedLightTree& tree, const glm::vec3& render_origin);

    void specialise(gpu::Constants& constants) const;
    void bind(gpu::Pass& pass) const;

private:
    gpu::Buffer nodes_;
    gpu::Buffer emitters_;
    gpu::Buffer slots_;
    gpu::Buffer directionals_;
    /// Without its addresses.
    shared::LightTree parameters_{};
    bool has_areas_ = false;
    bool has_points_ = false;
};

} // namespace luxel::shade
