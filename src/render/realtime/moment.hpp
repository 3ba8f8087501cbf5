#pragma once

#include "render/realtime/passes.h"
#include "render/stage.hpp"
#include "render/surface_numbering.hpp"

#include <vector>

namespace luxel::render {

/// What one frame shows, as far as the next needs to know it.
struct Moment {
    /// `frames_since_restart` picks the place in the pixel.
    Moment(const Stage& stage, std::uint32_t frame, std::uint32_t frames_since_restart);

    std::shared_ptr<const scene::Snapshot> snapshot;
    SurfaceNumbering numbering;
    Camera camera;
    CameraBasis basis;
    Environment environment;
    /// All the pixels.
    shared::Lattice lattice{};
};

/// What has happened between two moments of one world, as the temporal pass takes it.
struct Interval {
    Interval() = default;
    Interval(const Moment& last, const Moment& now);

    /// Its fields that say where things were.
    shared::TemporalPass parameters{};
    std::vector<shared::InstanceMotion> moved_instances;
    std::vector<std::uint64_t> edited_bricks;
    bool surfaces_have_changed = false;
    bool light_has_changed = false;
};

} // namespace luxel::render
