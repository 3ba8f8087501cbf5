#include "oracle/voxel_walk.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace luxel::oracle {
namespace {

using scene::CellBox;

bool holds(const CellBox& box, const glm::dvec3& point) {
    return glm::all(glm::greaterThanEqual(point, glm::dvec3(box.min))) &&
           glm::all(glm::lessThan(point, glm::dvec3(box.max)));
}

glm::ivec3 nearest_cell(const CellBox& box, const glm::dvec3& point) {
    return glm::clamp(glm::floor(point), glm::dvec3(box.min), glm::dvec3(box.max - 1));
}

/// A cube of cells that hold one material.
struct Block {
    CellBox cells;
    scene::MaterialId material = scene::air;
};

/// The missing chunk or the uniform brick around `cell`, else that cell alone.
Block block_around(const scene::VoxelGrid& grid, const glm::ivec3& cell) {
    const auto cube = [&](int shift) {
        const glm::ivec3 corner = (cell >> shift) << shift;
        return CellBox{corner, corner + (1 << shift)};
    };
    const scene::Chunk* chunk = grid.find_chunk(cell >> scene::chunk_shift);
    if (chunk == nullptr) {
        return {cube(scene::chunk_shift), scene::air};
    }
    const scene::Brick& brick = chunk->brick_at(cell);
    return {cube(brick.cells ? 0 : scene::brick_shift), brick.at(cell)};
}

/// The step by which `ray` leaves `box`; its materials are left unset.
Boundary leave(const CellBox& box, const Ray& ray) {
    double distance = infinity;
    int exit_axis = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double speed = ray.direction[axis];
        const int wall = speed > 0.0 ? box.max[axis] : box.min[axis];
        const double to_wall = speed == 0.0 ? infinity : (wall - ray.origin[axis]) / speed;
        if (to_wall < distance) {
            distance = to_wall;
            exit_axis = axis;
        }
    }
    const bool ascending = ray.direction[exit_axis] > 0.0;
    glm::ivec3 cell = nearest_cell(box, ray.at(distance));
    cell[exit_axis] = ascending ? box.max[exit_axis] : box.min[exit_axis] - 1;
    return {.distance = distance,
            .cell = cell,
            .face = static_cast<std::uint8_t>((2 * exit_axis) + (ascending ? 0 : 1))};
}

} // namespace

glm::ivec3 face_normal(std::uint8_t face) {
    glm::ivec3 normal{0};
    normal[face / 2] = face % 2 == 0 ? -1 : 1;
    return normal;
}

scene::MaterialId material_at(const scene::VoxelGrid& grid, const glm::dvec3& point) {
    return holds(grid.bounds(), point) ? grid.at(glm::floor(point)) : scene::air;
}

std::optional<Boundary> next_boundary(const scene::VoxelGrid& grid, const Ray& ray) {
    // With a rim of air, the world's outer faces are boundaries like any other.
    const CellBox world{grid.bounds().min - 1, grid.bounds().max + 1};
    const Span inside = clip(ray, world.min, world.max);
    if (inside.empty()) {
        return std::nullopt;
    }
    Block block = block_around(grid, nearest_cell(world, ray.at(inside.begin)));
    while (true) {
        const CellBox cells{glm::max(block.cells.min, world.min),
                            glm::min(block.cells.max, world.max)};
        Boundary step = leave(cells, ray);
        if (!holds(world, step.cell)) {
            return std::nullopt;
        }
        step.from = block.material;
        block = block_around(grid, step.cell);
        step.into = block.material;
        if (step.into != step.from) {
            return step;
        }
    }
}

} // namespace luxel::oracle
