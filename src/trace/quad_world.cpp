#include "trace/quad_world.hpp"

#include "trace/quad_world.h"
#include "trace/quads.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace luxel::trace {
namespace {

constexpr float cells_served_by_an_origin = 512.0F;

/// Drivers are watertight only along shared edges, and quads meet in T-junctions and across
/// instances. So each is widened in its plane by a few rounding errors at its distance.
float overlap_at(const glm::vec3& from_origin) {
    return std::max(0x1p-11F, glm::length(from_origin) * 0x1p-21F);
}

std::uint32_t pack(const Quad& quad) {
    const auto axes = [](const glm::uvec3& value, std::uint32_t bits) {
        return value.x | (value.y << bits) | (value.z << (2 * bits));
    };
    return axes(quad.cell, shared::quad_cell_bits) |
           (axes(quad.span, shared::quad_span_bits) << (3 * shared::quad_cell_bits)) |
           (std::uint32_t{quad.face} << (3 * (shared::quad_cell_bits + shared::quad_span_bits)));
}

/// Counter-clockwise, seen from the air.
void append_corners(const Quad& quad, float overlap, std::vector<glm::vec3>& positions) {
    const int axis = quad.face / 2;
    const bool faces_up = quad.face % 2 == 1;
    glm::vec3 low = glm::vec3(quad.cell) - overlap;
    glm::vec3 high = glm::vec3(quad.cell + quad.span) + (1.0F + overlap);
    low[axis] = high[axis] = static_cast<float>(quad.cell[axis] + (faces_up ? 1 : 0));
    const auto towards_high = [&](int along) {
        glm::vec3 corner = low;
        corner[along % 3] = high[along % 3];
        return corner;
    };
    positions.insert(positions.end(), {low, towards_high(axis + (faces_up ? 1 : 2)), high,
                                       towards_high(axis + (faces_up ? 2 : 1))});
}

/// Every region's triangles use the start of this one list.
std::vector<std::uint32_t> quad_indices(std::size_t quad_count) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < 4 * quad_count; first += 4) {
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return indices;
}

} // namespace

QuadWorld::QuadWorld(gpu::Device& device, const scene::VoxelGrid& grid,
                     const TracerSettings& settings, const glm::ivec3& tree_corner,
                     const glm::ivec3& origin)
    : tree_corner_(tree_corner), origin_(origin) {
    const std::vector<RegionQuads> regions = extract_quads(grid, settings.merge, settings.region);
    std::vector<shared::QuadRegion> records;
    std::vector<std::uint32_t> packed;
    std::vector<glm::vec3> positions;
    std::size_t most_quads = 0;
    for (const RegionQuads& region : regions) {
        records.push_back({region.corner - tree_corner, static_cast<std::uint32_t>(packed.size())});
        const float overlap = overlap_at(region.corner - origin);
        for (const Quad& quad : region.quads) {
            packed.push_back(pack(quad));
            append_corners(quad, overlap, positions);
        }
        most_quads = std::max(most_quads, region.quads.size());
    }
    regions_ = device.upload(records, {"regions", gpu::Category::geometry});
    quads_ = device.upload(packed, {"quads", gpu::Category::geometry});

    const auto corners = device.upload(positions, {"the quads' corners", gpu::Category::scratch});
    const auto indices =
        device.upload(quad_indices(most_quads), {"the quads' indices", gpu::Category::scratch});
    std::vector<gpu::Triangles> geometries;
    for (std::size_t index = 0; index < regions.size(); ++index) {
        const auto count = static_cast<std::uint32_t>(regions[index].quads.size());
        geometries.push_back({.positions = corners,
                              .first_vertex = 4 * std::uint64_t{records[index].first_quad},
                              .vertex_count = 4 * count,
                              .indices = indices,
                              .triangle_count = 2 * count});
    }
    std::vector<gpu::StructureInstance> instances;
    for (gpu::BottomLevel& built : gpu::build_bottom_levels(device, geometries)) {
        const glm::ivec3 corner = regions[instances.size()].corner;
        instances.push_back({.geometry = std::move(built)});
        instances.back().world_from_object[3] = corner - origin;
    }
    structure_ = gpu::build_top_level(device, instances);
}

bool QuadWorld::suits(const glm::ivec3& cell) const {
    return glm::length(glm::vec3(cell - origin_)) <= cells_served_by_an_origin;
}

void QuadWorld::bind(gpu::Pass& pass) const {
    pass.set("quad_world", shared::QuadWorld{.structure = pass.trace(structure_),
                                             .regions = pass.read(regions_),
                                             .quads = pass.read(quads_),
                                             .origin = origin_ - tree_corner_});
}

} // namespace luxel::trace
