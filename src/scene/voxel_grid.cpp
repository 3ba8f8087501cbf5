#include "scene/voxel_grid.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <limits>
#include <utility>

namespace luxel::scene {
namespace {

void grow_to_hold(CellBox& box, const Brick& brick, const glm::ivec3& corner) {
    const bool inside_already = glm::all(glm::greaterThanEqual(corner, box.min)) &&
                                glm::all(glm::lessThanEqual(corner + brick_side, box.max));
    if (brick.empty() || inside_already) {
        return;
    }
    for (std::size_t index = 0; index < std::tuple_size_v<Brick::Cells>; ++index) {
        const glm::ivec3 cell = corner + cube_position(index, brick_shift);
        if (brick.at(cell) != air) {
            box = {glm::min(box.min, cell), glm::max(box.max, cell + 1)};
        }
    }
}

} // namespace

void check_span(const CellBox& box) {
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t side = std::int64_t{box.max[axis]} - box.min[axis];
        if (side > max_grid_side) {
            throw InputError(fmt::format(
                "the world spans {} voxels along one axis; the limit is {}", side, max_grid_side));
        }
    }
}

VoxelGrid::VoxelGrid(Chunks chunks) : chunks_(std::move(chunks)) {
    if (chunks_.empty()) {
        return;
    }
    bounds_ = {glm::ivec3(std::numeric_limits<int>::max()),
               glm::ivec3(std::numeric_limits<int>::min())};
    for (const auto& [key, chunk] : chunks_) {
        for (std::size_t index = 0; index < chunk->bricks.size(); ++index) {
            const glm::ivec3 offset = cube_position(index, chunk_shift - brick_shift) * brick_side;
            grow_to_hold(bounds_, chunk->bricks[index], (key * chunk_side) + offset);
        }
    }
    check_span(bounds_);
}

const Brick& VoxelGrid::brick_at(const glm::ivec3& cell) const {
    static const Brick nothing;
    const auto found = chunks_.find(cell >> chunk_shift);
    return found == chunks_.end() ? nothing : found->second->brick_at(cell);
}

} // namespace luxel::scene
