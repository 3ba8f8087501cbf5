#include "render/realtime/features.hpp"

namespace luxel::render {
namespace {

bool shows_reflections(const Stage& stage) {
    const RenderSettings& settings = stage.settings();
    return (stage.has_smooth_lobes() || stage.has("has_sheen")) &&
           settings.bounces + settings.smooth_bounces > 0;
}

/// Reuse::automatic is none: docs/performance.md shows that neither kind improves filtered
/// pictures.
bool asks_for(Reuse kind, const RenderSettings& settings) {
    return settings.reuse == kind || settings.reuse == Reuse::all;
}

} // namespace

Features::Features(const Stage& stage)
    : emission(stage.has("has_emitters")), specular(shows_reflections(stage)),
      direct_reuse(asks_for(Reuse::direct, stage.settings()) && stage.settings().bounces > 0),
      indirect_reuse(asks_for(Reuse::indirect, stage.settings()) && stage.settings().bounces > 1) {}

gpu::Constants Features::constants() const {
    return {{"has_specular_signal", specular},
            {"reuses_direct", direct_reuse},
            {"reuses_indirect", indirect_reuse}};
}

} // namespace luxel::render
