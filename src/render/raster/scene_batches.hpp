#pragma once

#include "gpu/update.hpp"
#include "render/raster/raster.h"
#include "render/stage.hpp"
#include "trace/quad_layout.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace luxel::render {

/// One world's quads and triangles, in batches on the device.
class SceneBatches {
public:
    SceneBatches(gpu::Device& device, const Stage& stage, const TracerSettings& settings);

    /// False for another world or material mode.
    [[nodiscard]] bool can_follow(const Stage& stage) const;
    /// Does not wait for the device. If it throws, nothing has changed there.
    void follow(gpu::Device& device, const DeviceScene& scene);

    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// Room for a shared::DrawCommand for each.
    [[nodiscard]] const gpu::Buffer& commands() const { return commands_; }
    /// Fills in those fields that describe the batches.
    [[nodiscard]] shared::Raster bound(gpu::Pass& pass, shared::Raster parameters) const;

private:
    [[nodiscard]] std::vector<shared::Batch> quad_batches(const surface::Layout& layout) const;
    void catch_up(gpu::Device& device, const DeviceScene& scene);

    MaterialMode materials_;
    float region_side_;
    trace::QuadLayout quad_layout_;
    gpu::StagingPool staging_;

    // What the device holds, which the quads' layout is ahead of after a refusal.
    std::shared_ptr<const scene::Snapshot> snapshot_;
    std::vector<glm::ivec3> tree_corners_;
    std::vector<shared::Part> parts_;
    std::vector<shared::Batch> mesh_batches_;
    std::uint32_t count_ = 0;
    gpu::Buffer quads_;
    gpu::Buffer batches_;
    gpu::Buffer commands_;
};

} // namespace luxel::render
