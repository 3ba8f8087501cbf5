#pragma once

#include "luxel/settings.hpp"
#include "surface/layout.hpp"
#include "trace/driver_world.h"

namespace luxel::trace {

/// Every grid's quads in the form that the driver and the shaders take, on the host. Instances of
/// one grid share its patches.
struct QuadLayout {
    QuadLayout(const surface::Layout& layout, const TracerSettings& settings);

    /// A region's quads, with cells counted from its corner.
    struct Patch {
        std::uint32_t first_quad = 0;
        std::uint32_t quad_count = 0;
    };
    std::vector<Patch> patches;
    std::vector<std::uint32_t> quads;
    /// Four for each quad.
    std::vector<glm::vec3> corners;
    /// Every patch's triangles use the start of this one list.
    std::vector<std::uint32_t> indices;

    std::vector<shared::QuadRegion> regions;
    /// For each region.
    std::vector<std::size_t> patch_of;
};

} // namespace luxel::trace
