#pragma once

#include "luxel/settings.hpp"
#include "scene/voxel_grid.hpp"

#include <glm/gtc/type_precision.hpp>

#include <vector>

namespace luxel::trace {

/// A rectangle of like voxel faces that border the air.
struct Quad {
    /// Its lowest cell, within the region.
    glm::u8vec3 cell;
    /// The further cells that it covers; zero along the face's own axis.
    glm::u8vec3 span;
    /// 0 to 5 for -X, +X, -Y, +Y, -Z, +Z.
    std::uint8_t face;
};

struct RegionQuads {
    /// The region's lowest cell in the grid.
    glm::ivec3 corner{0};
    std::vector<Quad> quads;
};

[[nodiscard]] int region_side(Region region);

/// Every exposed face once, in a fixed order. Faces merge whatever their materials, since a hit
/// reads its material from the tree. No region is empty.
[[nodiscard]] std::vector<RegionQuads> extract_quads(const scene::VoxelGrid& grid, Merge merge,
                                                     Region region);

} // namespace luxel::trace
