#pragma once

#include "render/realtime/passes.h"
#include "render/stage.hpp"
#include "render/surface_numbering.hpp"

#include <vector>

namespace luxel::render {

/// What one frame shows, as far as the next needs to know it.
struct Moment {
    /// `age`, the frames since the last restart, picks the place in the pixel.
    Moment(const Stage& stage, std::uint32_t frame, std::uint32_t age);

    std::shared_ptr<const scene::Snapshot> snapshot;
    SurfaceNumbering numbering;
    glm::dvec3 origin;
    Camera camera;
    CameraBasis basis;
    Environment environment;
    /// All the pixels.
    shared::Lattice lattice{};
    std::uint32_t frames_since_restart;
};

/// What has happened between two moments of one world, as the passes take it.
struct Interval {
    /// Nothing has happened.
    explicit Interval(const Moment& now) : Interval(now, now) {}
    Interval(const Moment& last, const Moment& now);

    Camera last_camera;
    /// But for its address.
    shared::Reprojection reprojection{};
    /// From the last render space to this one.
    glm::vec3 origin_shift;
    std::vector<shared::InstanceMotion> moved_instances;
    std::vector<std::uint64_t> edited_bricks;
    /// The bits of a surface id that name a brick.
    std::uint64_t brick_mask;
    bool surfaces_have_changed = false;
    /// Probes see only the light that a lamp casts, and not the lamp itself.
    bool lamps_have_changed = false;
    bool light_has_changed = false;
};

} // namespace luxel::render
