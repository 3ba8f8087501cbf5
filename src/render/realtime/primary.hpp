#pragma once

#include "render/raster/rasteriser.hpp"
#include "render/realtime/passes.h"
#include "render/stage.hpp"

#include <cstdint>
#include <optional>

namespace luxel::render {

/// Threads for a pass over so many pixels or probes.
[[nodiscard]] std::uint32_t tiled_threads(const glm::uvec2& size);

[[nodiscard]] const gpu::Pipeline& primary_pipeline(gpu::Device& device, const Stage& stage);

/// Finds what each camera ray meets, by rays or by rasterising.
class PrimaryVisibility {
public:
    /// Throws a DeviceError if the settings ask for rasterising and the device cannot.
    PrimaryVisibility(gpu::Device& device, const Stage& stage, const TracerSettings& tracer);

    /// Comes before `record` whenever the stage is another. While the budget refuses the rasteriser
    /// what that needs, rays stand in for it.
    void follow(gpu::Device& device, const Stage& stage);

    /// Leaves a packed hit in `hits` for each pixel.
    void record(gpu::Commands& commands, const Stage& stage, const shared::Lattice& pixels,
                const gpu::Buffer& hits) const;
    /// The same for each probe, always by rays.
    void record_probes(gpu::Commands& commands, const Stage& stage, const shared::Lattice& probes,
                       const gpu::Buffer& hits) const;

private:
    const gpu::Pipeline* rays_;
    std::optional<Rasteriser> rasteriser_;
    /// There is a rasteriser, and it has followed the stage.
    bool rasterises_ = false;
};

} // namespace luxel::render
