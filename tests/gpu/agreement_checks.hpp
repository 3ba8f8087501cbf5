#pragma once

#include "gpu/harness.hpp"
#include "support/worlds.hpp"

namespace luxel::testing {

using Views = std::vector<RenderSettings>;

struct Case {
    SharedSnapshot world;
    Views views;
};
using Cases = std::vector<Case>;

/// Judges every pixel of every view on every tracer, and prints the counts. A realtime view gives
/// its first frame.
void expect_agreement(const SharedSnapshot& world, const Views& views,
                      const std::vector<TracerSettings>& tracers = every_tracer_setting());
void expect_agreement(const Cases& cases,
                      const std::vector<TracerSettings>& tracers = every_tracer_setting());

/// With an odd `side`, the centre pixel looks along the axis.
[[nodiscard]] RenderSettings square_view(std::uint32_t side, const Camera& camera);

/// Its rays' slopes are multiples of 1/12, so from a corner or a centre of a cell they pass through
/// many edges and corners.
[[nodiscard]] RenderSettings lattice_view(const glm::dvec3& eye, const glm::dvec3& direction);

} // namespace luxel::testing
