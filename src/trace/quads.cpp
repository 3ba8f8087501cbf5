#include "trace/quads.hpp"

#include "scene/changes.hpp"
#include "trace/quad.h"

#include <oneapi/tbb/parallel_for.h>

#include <bit>
#include <utility>

namespace luxel::trace {
namespace {

using scene::brick_side;

/// A plane of a brick across `axis`. Bit u + 8v is the cell at u along the next axis and v along
/// the one after.
using Slice = std::uint64_t;

glm::ivec3 slice_cell(int axis, int depth, int u, int v) {
    glm::ivec3 cell;
    cell[axis] = depth;
    cell[(axis + 1) % 3] = u;
    cell[(axis + 2) % 3] = v;
    return cell;
}

/// Air, `opaque`, or the value of a clear cell. Only changes of this are boundaries.
using Filling = std::int32_t;
constexpr Filling opaque = -1;
using Plane = std::array<Filling, 64>;

Plane plane_of(const scene::Brick& brick, int axis, int depth,
               std::span<const scene::Material> materials) {
    const auto filling = [&](scene::MaterialId value) -> Filling {
        return value == scene::air || materials[value].transmission > 0.0F ? value : opaque;
    };
    Plane plane;
    if (!brick.cells) {
        plane.fill(filling(brick.uniform));
        return plane;
    }
    const auto stride = [](int along) { return 1 << (along % 3 * scene::brick_shift); };
    for (int bit = 0; bit < 64; ++bit) {
        plane[bit] = filling((*brick.cells)[(depth * stride(axis)) + (bit % 8 * stride(axis + 1)) +
                                            (bit / 8 * stride(axis + 2))]);
    }
    return plane;
}

/// Covers `faces` with copies of `pattern`, whose cell is the slice's first.
void cover(Slice faces, const Quad& pattern, Merge merge, std::vector<Quad>& quads) {
    while (faces != 0) {
        const int bit = std::countr_zero(faces);
        const int u = bit % 8;
        const int width =
            merge == Merge::greedy ? std::min(std::countr_one(faces >> bit), 8 - u) : 1;
        Slice row = ((Slice{1} << width) - 1) << bit;
        int height = 0;
        do {
            faces &= ~row;
            row <<= 8U;
            ++height;
        } while (merge == Merge::greedy && row != 0 && (faces & row) == row);
        Quad& quad = quads.emplace_back(pattern);
        quad.cell += slice_cell(pattern.face / 2, 0, u, bit / 8);
        quad.span = slice_cell(pattern.face / 2, 0, width - 1, height - 1);
    }
}

void add_faces(const Plane& cells, const Plane& beside, Quad pattern, Merge merge,
               std::vector<Quad>& quads) {
    if (cells == beside) {
        return;
    }
    Slice outwards = 0;
    Slice inwards = 0;
    for (std::size_t bit = 0; bit < cells.size(); ++bit) {
        outwards |=
            Slice{cells[bit] != scene::air && beside[bit] != opaque && beside[bit] != cells[bit]}
            << bit;
        inwards |= Slice{cells[bit] > scene::air && beside[bit] == scene::air} << bit;
    }
    cover(outwards, pattern, merge, quads);
    pattern.faces_inwards = true;
    cover(inwards, pattern, merge, quads);
}

void add_brick(const scene::VoxelGrid& grid, std::span<const scene::Material> materials,
               const glm::ivec3& corner, Merge merge, RegionQuads& region) {
    const scene::Brick& brick = grid.brick_at(corner);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::ivec3 step = slice_cell(axis, brick_side, 0, 0);
        std::array<Plane, brick_side + 2> planes;
        planes.front() = plane_of(grid.brick_at(corner - step), axis, brick_side - 1, materials);
        planes.back() = plane_of(grid.brick_at(corner + step), axis, 0, materials);
        for (int depth = 0; depth < brick_side; ++depth) {
            planes[depth + 1] = plane_of(brick, axis, depth, materials);
        }
        for (int depth = 0; depth < brick_side; ++depth) {
            for (int side = 0; side < 2; ++side) {
                const Quad pattern{.cell = corner - region.corner + slice_cell(axis, depth, 0, 0),
                                   .face = static_cast<std::uint8_t>((2 * axis) + side)};
                add_faces(planes[depth + 1], planes[depth + (2 * side)], pattern, merge,
                          region.quads);
            }
        }
    }
}

int shift_of(Region region) {
    return scene::brick_shift + static_cast<int>(region);
}

/// `bricks` are given by their low cells.
std::vector<RegionQuads> quads_of_regions(const scene::VoxelGrid& grid,
                                          std::span<const scene::Material> materials,
                                          const TracerSettings& settings,
                                          std::vector<glm::ivec3> bricks) {
    const int shift = shift_of(settings.region);
    const std::vector<glm::ivec3> keys = scene::distinct_cubes(std::move(bricks), shift);
    std::vector<RegionQuads> regions(keys.size());
    tbb::parallel_for(std::size_t{0}, keys.size(), [&](std::size_t index) {
        RegionQuads& region = regions[index];
        region.corner = keys[index] * (1 << shift);
        const scene::CellBox members{.max = glm::ivec3(1 << (shift - scene::brick_shift))};
        scene::for_each_cell(members, [&](const glm::ivec3& member) {
            const glm::ivec3 brick = region.corner + (member * brick_side);
            if (!grid.brick_at(brick).empty()) {
                add_brick(grid, materials, brick, settings.merge, region);
            }
        });
    });
    return regions;
}

} // namespace

std::uint32_t pack(const Quad& quad) {
    const auto axes = [](const glm::uvec3& value, std::uint32_t bits) {
        return value.x | (value.y << bits) | (value.z << (2 * bits));
    };
    return axes(quad.cell, shared::quad_cell_bits) |
           (axes(quad.span, shared::quad_span_bits) << (3 * shared::quad_cell_bits)) |
           (std::uint32_t{quad.face} << shared::quad_face_shift) |
           (quad.faces_inwards ? shared::quad_faces_inwards : 0);
}

Quad unpack(std::uint32_t word) {
    const auto axes = [](std::uint32_t value, std::uint32_t bits) {
        return (glm::uvec3(value) >> glm::uvec3(0, bits, 2 * bits)) & ((1U << bits) - 1);
    };
    return {.cell = axes(word, shared::quad_cell_bits),
            .span = axes(word >> (3 * shared::quad_cell_bits), shared::quad_span_bits),
            .face = static_cast<std::uint8_t>((word >> shared::quad_face_shift) & 7U),
            .faces_inwards = (word & shared::quad_faces_inwards) != 0};
}

std::vector<RegionQuads> extract_quads(const scene::VoxelGrid& grid,
                                       std::span<const scene::Material> materials,
                                       const TracerSettings& settings) {
    std::vector<glm::ivec3> bricks;
    for (const auto& [key, chunk] : grid.chunks()) {
        for (std::size_t index = 0; index < chunk->bricks.size(); ++index) {
            if (!chunk->bricks[index].empty()) {
                bricks.push_back(scene::brick_corner(key, index));
            }
        }
    }
    auto regions = quads_of_regions(grid, materials, settings, std::move(bricks));
    std::erase_if(regions, [](const RegionQuads& one) { return one.quads.empty(); });
    return regions;
}

std::vector<RegionQuads> extract_quads_near(const scene::VoxelGrid& grid,
                                            std::span<const scene::Material> materials,
                                            const TracerSettings& settings,
                                            std::span<const glm::ivec3> changed_bricks) {
    std::vector<glm::ivec3> bricks = scene::with_neighbours(changed_bricks);
    for (glm::ivec3& brick : bricks) {
        brick *= brick_side;
    }
    return quads_of_regions(grid, materials, settings, std::move(bricks));
}

} // namespace luxel::trace
