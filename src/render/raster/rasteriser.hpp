#pragma once

#include "gpu/drawing.hpp"
#include "render/raster/scene_batches.hpp"
#include "render/stage.hpp"

#include <cstdint>
#include <memory>

namespace luxel::render {

/// Primary visibility by rasterising. It finds the hits that a tracer would, but leaves open those
/// that rounding might decide, and knows nothing of rays that start inside voxels.
class Rasteriser {
public:
    /// Uses the settings' merge and region, whatever the tracer. Throws a DeviceError if the device
    /// cannot rasterise.
    Rasteriser(gpu::Device& device, const Stage& stage, const TracerSettings& settings);

    /// Takes up whatever has changed on the stage. Of an edited world it meshes only the regions
    /// that differ. If it throws, nothing has changed.
    void follow(gpu::Device& device, const Stage& stage);

    /// Fills `hits` with a packed hit for each pixel, row by row from the top. `stage` is the one
    /// last followed, and `within_pixel` runs from 0 to 1.
    void draw(gpu::Commands& commands, const Stage& stage, glm::vec2 within_pixel,
              std::uint32_t alpha_seed, const gpu::Buffer& hits) const;

private:
    struct Pipelines {
        Pipelines(gpu::Device& device, const Stage& stage);

        const gpu::Pipeline* cull;
        const gpu::Pipeline* rasterise;
    };

    glm::uvec2 size_;
    std::shared_ptr<const gpu::Attachments> attachments_;
    Pipelines pipelines_;
    gpu::Buffer indices_;
    TracerSettings settings_;
    SceneBatches batches_;
};

} // namespace luxel::render
