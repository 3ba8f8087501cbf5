#include "render/realtime/primary.hpp"

#include "core/log.hpp"
#include "luxel/error.hpp"

#include <fmt/core.h>

#include <utility>

namespace luxel::render {
namespace {

void trace(gpu::Pass pass, const Stage& stage, shared::PrimaryPass parameters,
           const gpu::Buffer& hits) {
    stage.bind(pass);
    parameters.hits = pass.write(hits);
    pass.set("primary", parameters);
    pass.launch(tiled_threads(parameters.lattice.size));
}

} // namespace

std::uint32_t tiled_threads(const glm::uvec2& size) {
    const glm::uvec2 tile(shared::tile_width, shared::tile_height);
    const glm::uvec2 padded = (size + tile - 1U) / tile * tile;
    return padded.x * padded.y;
}

const gpu::Pipeline& primary_pipeline(gpu::Device& device, const Stage& stage) {
    return stage.pipeline(device, "primary");
}

PrimaryVisibility::PrimaryVisibility(gpu::Device& device, const Stage& stage,
                                     const TracerSettings& tracer)
    : rays_(&primary_pipeline(device, stage)) {
    // Primary::automatic means rays, which are faster on every device that has been measured.
    if (stage.settings().primary == Primary::raster) {
        rasteriser_.emplace(device, stage, tracer);
        rasterises_ = true;
    }
}

void PrimaryVisibility::follow(gpu::Device& device, const Stage& stage) {
    if (rasteriser_) {
        try {
            rasteriser_->follow(device, stage);
            rasterises_ = true;
        } catch (const BudgetError& refusal) {
            if (std::exchange(rasterises_, false)) {
                log(LogLevel::warning,
                    fmt::format("rays stand in for the rasteriser: {}", refusal.what()));
            }
        }
    }
    rays_ = &primary_pipeline(device, stage);
}

void PrimaryVisibility::record(gpu::Commands& commands, const Stage& stage,
                               const shared::Lattice& pixels, const gpu::Buffer& hits) const {
    if (rasterises_) {
        rasteriser_->draw(commands, stage, pixels.within_pixel, pixels.alpha_seed, hits);
    }
    trace(commands.pass("primary", *rays_), stage, {.lattice = pixels, .settles = rasterises_},
          hits);
}

void PrimaryVisibility::record_probes(gpu::Commands& commands, const Stage& stage,
                                      const shared::Lattice& probes,
                                      const gpu::Buffer& hits) const {
    trace(commands.pass("change", *rays_), stage, {.lattice = probes}, hits);
}

} // namespace luxel::render
