#pragma once

#include "render/raster/quad_pool.hpp"
#include "render/stage.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace luxel::render {

/// A scene's quads and triangles, in batches on the device.
class SceneBatches {
public:
    /// Holds no scene.
    explicit SceneBatches(const TracerSettings& settings) : settings_(settings), pool_(settings) {}

    /// If it throws, nothing has changed.
    void follow(gpu::Device& device, const Stage& stage);

    [[nodiscard]] std::uint32_t count() const { return count_; }
    /// Room for a shared::DrawCommand for each.
    [[nodiscard]] const gpu::Buffer& commands() const { return commands_; }
    /// Fills in those fields that describe the batches.
    [[nodiscard]] shared::Raster bound(gpu::Pass& pass, shared::Raster parameters) const;

private:
    TracerSettings settings_;

    // What the batches were made from.
    std::shared_ptr<const scene::Snapshot> snapshot_;
    MaterialMode materials_ = MaterialMode::full;
    std::vector<glm::ivec3> tree_corners_;
    std::vector<shared::Part> parts_;

    QuadPool pool_;
    std::vector<shared::Batch> mesh_batches_;
    gpu::Buffer batches_;
    gpu::Buffer commands_;
    std::uint32_t count_ = 0;
};

} // namespace luxel::render
