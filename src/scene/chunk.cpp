#include "scene/chunk.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace luxel::scene {
namespace {

CellBox bounds_of(const Brick::Cells& cells) {
    using Row = std::array<std::uint64_t, 2>;
    const auto rows = std::bit_cast<std::array<Row, std::size_t{brick_side} * brick_side>>(cells);
    Row all_rows{};
    // A bit for each plane across an axis that holds something.
    glm::uvec3 planes{0};
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        const auto [left, right] = rows[row];
        all_rows = {all_rows[0] | left, all_rows[1] | right};
        planes.y |= std::uint32_t{(left | right) != 0} << (row % brick_side);
        planes.z |= std::uint32_t{(left | right) != 0} << (row / brick_side);
    }
    const auto columns = std::bit_cast<std::array<MaterialId, brick_side>>(all_rows);
    for (std::uint32_t x = 0; x < brick_side; ++x) {
        planes.x |= std::uint32_t{columns[x] != air} << x;
    }
    CellBox box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = std::countr_zero(planes[axis]);
        box.max[axis] = static_cast<int>(std::bit_width(planes[axis]));
    }
    return box;
}

} // namespace

bool Brick::is_uniform(const Cells& cells) {
    return std::equal(cells.begin() + 1, cells.end(), cells.begin());
}

Brick Brick::of(std::shared_ptr<const Cells> cells) {
    if (!cells) {
        return {};
    }
    if (is_uniform(*cells)) {
        return {.cells = nullptr, .uniform = cells->front()};
    }
    return {.cells = std::move(cells), .uniform = air};
}

bool Brick::operator==(const Brick& other) const {
    return cells && other.cells ? cells == other.cells || *cells == *other.cells
                                : cells == other.cells && uniform == other.uniform;
}

CellBox Chunk::bounds() const {
    CellBox box;
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        const Brick& brick = bricks[index];
        const glm::ivec3 corner = brick_corner(glm::ivec3(0), index);
        const CellBox whole{corner, corner + brick_side};
        if (!brick.empty() && whole.within(box) != whole) {
            const CellBox filled =
                brick.cells ? bounds_of(*brick.cells) : CellBox{.max = glm::ivec3(brick_side)};
            box.include({corner + filled.min, corner + filled.max});
        }
    }
    return box;
}

std::vector<glm::ivec3> distinct_cubes(std::vector<glm::ivec3> cells, int shift) {
    for (glm::ivec3& cell : cells) {
        cell >>= shift;
    }
    std::ranges::sort(cells, {},
                      [](const glm::ivec3& cube) { return std::tuple(cube.z, cube.y, cube.x); });
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

} // namespace luxel::scene
