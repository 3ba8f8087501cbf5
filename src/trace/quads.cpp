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

Slice filled_cells(const scene::Brick& brick, int axis, int depth) {
    if (!brick.cells) {
        return brick.empty() ? 0 : ~Slice{0};
    }
    const auto stride = [](int along) { return 1 << (along % 3 * scene::brick_shift); };
    Slice slice = 0;
    for (int bit = 0; bit < 64; ++bit) {
        const int index =
            (depth * stride(axis)) + (bit % 8 * stride(axis + 1)) + (bit / 8 * stride(axis + 2));
        slice |= Slice{(*brick.cells)[index] != scene::air} << bit;
    }
    return slice;
}

void cover(Slice faces, int face, const glm::ivec3& corner, int depth, Merge merge,
           std::vector<Quad>& quads) {
    while (faces != 0) {
        const int bit = std::countr_zero(faces);
        const int u = bit % 8;
        const int v = bit / 8;
        const int width = merge == Merge::greedy ? std::min(std::countr_one(faces >> bit), 8 - u) : 1;
        Slice row = ((Slice{1} << width) - 1) << bit;
        int height = 0;
        do {
            faces &= ~row;
            row <<= 8U;
            ++height;
        } while (merge == Merge::greedy && row != 0 && (faces & row) == row);
        quads.push_back({.cell = corner + slice_cell(face / 2, depth, u, v),
                         .span = slice_cell(face / 2, 0, width - 1, height - 1),
                         .face = static_cast<std::uint8_t>(face)});
    }
}

void add_brick(const scene::VoxelGrid& grid, const glm::ivec3& corner, Merge merge,
               RegionQuads& region) {
    const scene::Brick& brick = grid.brick_at(corner);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::ivec3 step = slice_cell(axis, brick_side, 0, 0);
        std::array<Slice, brick_side + 2> filled{};
        filled.front() = filled_cells(grid.brick_at(corner - step), axis, brick_side - 1);
        filled.back() = filled_cells(grid.brick_at(corner + step), axis, 0);
        for (int depth = 0; depth < brick_side; ++depth) {
            filled[depth + 1] = filled_cells(brick, axis, depth);
        }
        for (int depth = 0; depth < brick_side; ++depth) {
            for (int side = 0; side < 2; ++side) {
                cover(filled[depth + 1] & ~filled[depth + (2 * side)], (2 * axis) + side,
                      corner - region.corner, depth, merge, region.quads);
            }
        }
    }
}

} // namespace

int region_side(Region region) {
    return brick_side << static_cast<int>(region);
}

std::vector<RegionQuads> extract_quads(const scene::VoxelGrid& grid, Merge merge, Region region) {
    std::map<std::array<int, 3>, std::vector<glm::ivec3>> bricks_by_region;
    for (const auto& [key, chunk] : grid.chunks()) {
        for (std::size_t index = 0; index < chunk->bricks.size(); ++index) {
            if (!chunk->bricks[index].empty()) {
                const glm::ivec3 brick =
                    (key * scene::chunk_side) + (scene::cube_position(index, 2) * brick_side);
                const glm::ivec3 corner = brick & -region_side(region);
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
            add_brick(grid, brick, merge, regions[index]);
        }
    });
    std::erase_if(regions, [](const RegionQuads& one) { return one.quads.empty(); });
    return regions;
}

} // namespace luxel::trace
