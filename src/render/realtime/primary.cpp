#include "render/realtime/primary.hpp"

#include "luxel/error.hpp"

namespace luxel::render {

std::uint32_t tiled_threads(const glm::uvec2& size) {
    const glm::uvec2 tile(shared::tile_width, shared::tile_height);
    const glm::uvec2 padded = (size + tile - 1U) / tile * tile;
    return padded.x * padded.y;
}

PrimaryVisibility::PrimaryVisibility(gpu::Device& device, const Stage& stage,
                                     const TracerSettings& /*tracer*/) {
    if (stage.settings().primary == Primary::raster) {
        throw DeviceError("the device cannot rasterise");
    }
    follow(device, stage);
}

void PrimaryVisibility::follow(gpu::Device& device, const Stage& stage) {
    rays_ = &stage.pipeline(device, "primary");
}

void PrimaryVisibility::record(gpu::Commands& commands, const Stage& stage,
                               const shared::Lattice& pixels, const gpu::Buffer& hits) const {
    trace_primary(commands.pass("primary", *rays_), stage, pixels, hits);
}

void trace_primary(gpu::Pass pass, const Stage& stage, const shared::Lattice& lattice,
                   const gpu::Buffer& hits) {
    stage.bind(pass);
    pass.set("primary", shared::PrimaryPass{pass.write(hits), lattice});
    pass.launch(tiled_threads(lattice.size));
}

} // namespace luxel::render
