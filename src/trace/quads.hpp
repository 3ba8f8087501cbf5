#pragma once

#include "luxel/settings.hpp"
#include "scene/voxel_grid.hpp"

#include <glm/gtc/type_precision.hpp>

#include <span>
#include <vector>

namespace luxel::trace {

/// A rectangle of voxel faces that rays can meet from one side.
struct Quad {
    /// Its lowest cell, within the region.
    glm::u8vec3 cell;
    /// The further cells that it covers; zero along the face's own axis.
    glm::u8vec3 span;
    /// 0 to 5 for -X, +X, -Y, +Y, -Z, +Z.
    std::uint8_t face;
    /// It is met from inside its cells, by rays that leave clear voxels for the air.
    bool faces_inwards;

    bool operator==(const Quad&) const = default;
};

/// As shaders read it; see quad.h.
[[nodiscard]] std::uint32_t pack(const Quad& quad);
[[nodiscard]] Quad unpack(std::uint32_t word);

struct RegionQuads {
    /// The region's lowest cell in the grid.
    glm::ivec3 corner{0};
    std::vector<Quad> quads;
};

/// Every boundary between unlike cells, once for each side that is air or clear, in a fixed order.
/// Faces merge whatever their materials, since a hit reads those from the tree. No region is empty.
/// `materials` is indexed by a cell's value.
[[nodiscard]] std::vector<RegionQuads> extract_quads(const scene::VoxelGrid& grid,
                                                     std::span<const scene::Material> materials,
                                                     const TracerSettings& settings);

/// The same for just those regions whose quads a change of these bricks (cell >> 3) can affect.
/// Here a region may be empty: it has no quads now, and perhaps had none before.
[[nodiscard]] std::vector<RegionQuads>
extract_quads_near(const scene::VoxelGrid& grid, std::span<const scene::Material> materials,
                   const TracerSettings& settings, std::span<const glm::ivec3> changed_bricks);

} // namespace luxel::trace
