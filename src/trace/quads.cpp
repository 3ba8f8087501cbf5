#include "trace/quads.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <bit>
#include <map>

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

} // namespace

std::vector<RegionQuads> extract_quads(const scene::VoxelGrid& grid,
                                       std::span<const scene::Material> materials,
                                       const TracerSettings& settings) {
    const int region_side = brick_side << static_cast<int>(settings.region);
    std::map<std::array<int, 3>, std::vector<glm::ivec3>> bricks_by_region;
    for (const auto& [key, chunk] : grid.chunks()) {
        for (std::size_t index = 0; index < chunk->bricks.size(); ++index) {
            if (!chunk->bricks[index].empty()) {
                const glm::ivec3 brick =
                    (key * scene::chunk_side) + (scene::cube_position(index, 2) * brick_side);
                const glm::ivec3 corner = brick & -region_side;
                bricks_by_region[{corner.x, corner.y, corner.z}].push_back(brick);
            }
        }
    }
    std::vector<RegionQuads> regions;
    std::vector<const std::vector<glm::ivec3>*> bricks;
    for (const auto& [corner, members] : bricks_by_region) {
        regions.push_back({.corner = {corner[0], corner[1], corner[2]}});
        bricks.push_back(&members);
    }
    tbb::parallel_for(std::size_t{0}, regions.size(), [&](std::size_t index) {
        for (const glm::ivec3& brick : *bricks[index]) {
            add_brick(grid, materials, brick, settings.merge, regions[index]);
        }
    });
    std::erase_if(regions, [](const RegionQuads& one) { return one.quads.empty(); });
    return regions;
}

} // namespace luxel::trace
