#include "trace/quad_layout.hpp"

#include "trace/quads.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace luxel::trace {
namespace {

/// Drivers are watertight only along shared edges, and quads meet in T-junctions and across
/// instances. So each is widened in its plane by a few rounding errors at its distance.
float overlap_at(const shared::Grid& grid, const glm::ivec3& cell) {
    const float distance = glm::length(glm::vec3(cell - grid.anchor_cell)) + grid.anchor_distance;
    return std::clamp(distance * 0x1p-21F, 0x1p-11F, 0.5F);
}

/// Counter-clockwise, seen from where rays come.
void append_corners(const Quad& quad, float overlap, std::vector<glm::vec3>& corners) {
    const int axis = quad.face / 2;
    const bool is_high_side = quad.face % 2 == 1;
    glm::vec3 low = glm::vec3(quad.cell) - overlap;
    glm::vec3 high = glm::vec3(quad.cell + quad.span) + (1.0F + overlap);
    low[axis] = high[axis] = static_cast<float>(quad.cell[axis] + (is_high_side ? 1 : 0));
    const auto towards_high = [&](int along) {
        glm::vec3 corner = low;
        corner[along % 3] = high[along % 3];
        return corner;
    };
    const bool faces_up = is_high_side != quad.faces_inwards;
    corners.insert(corners.end(), {low, towards_high(axis + (faces_up ? 1 : 2)), high,
                                   towards_high(axis + (faces_up ? 2 : 1))});
}

} // namespace

QuadLayout::QuadLayout(const surface::Layout& layout, const TracerSettings& settings) {
    const std::vector<scene::GridInstance>& instances = layout.snapshot->grids;
    std::map<std::pair<const scene::VoxelGrid*, scene::MaterialId>, std::size_t> group_of;
    std::vector<std::vector<std::uint32_t>> groups;
    for (std::uint32_t grid = 0; grid < instances.size(); ++grid) {
        const std::pair key{instances[grid].grid.get(), instances[grid].material_base};
        if (group_of.emplace(key, groups.size()).second) {
            groups.emplace_back();
        }
        groups[group_of[key]].push_back(grid);
    }

    std::size_t most_quads = 0;
    for (const std::vector<std::uint32_t>& group : groups) {
        const scene::GridInstance& first = instances[group.front()];
        const auto materials = std::span(layout.materials.shown).subspan(first.material_base);
        for (const RegionQuads& region : extract_quads(*first.grid, materials, settings)) {
            const glm::ivec3 corner = region.corner - layout.voxels.corners[group.front()];
            const auto first_quad = static_cast<std::uint32_t>(quads.size());
            float overlap = 0.0F;
            for (const std::uint32_t grid : group) {
                overlap = std::max(overlap, overlap_at(layout.voxels.grids[grid], corner));
            }
            for (const std::uint32_t grid : group) {
                regions.push_back({corner, first_quad, grid, overlap});
                patch_of.push_back(patches.size());
            }
            patches.push_back({first_quad, static_cast<std::uint32_t>(region.quads.size())});
            for (const Quad& quad : region.quads) {
                quads.push_back(pack(quad));
                append_corners(quad, overlap, corners);
            }
            most_quads = std::max(most_quads, region.quads.size());
        }
    }
    for (std::uint32_t first = 0; first < 4 * most_quads; first += 4) {
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
}

} // namespace luxel::trace
