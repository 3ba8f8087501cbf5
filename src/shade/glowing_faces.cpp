#include "shade/glowing_faces.hpp"

#include "scene/changes.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>

namespace luxel::shade {
namespace {

using Face = GlowingFaces::Face;

// Waking other threads takes longer than searching so few.
constexpr std::size_t bricks_in_a_task = 512;
/// Out of each side of a cell.
constexpr std::array<glm::ivec3, 6> steps{
    {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};

class FaceFinder {
public:
    /// `materials` is indexed by a cell's value.
    FaceFinder(const scene::VoxelGrid& grid, std::span<const scene::Material> materials)
        : grid_(&grid), materials_(materials) {
        std::ranges::transform(materials, std::back_inserter(glows_), emits);
        glows_[scene::air] = 0;
    }

    [[nodiscard]] bool may_find() const { return std::ranges::count(glows_, 1) > 0; }

    /// As cell >> brick_shift: those of the chunks that hold something that glows.
    [[nodiscard]] std::vector<glm::ivec3> likely_bricks() const {
        std::vector<glm::ivec3> bricks;
        for (const auto& [key, inventory] : grid_->inventories()) {
            if (std::ranges::any_of(
                    inventory, [&](const scene::Stock& stock) { return glows(stock.material); })) {
                const CellBox chunk{key * scene::chunk_side_in_bricks,
                                    (key + 1) * scene::chunk_side_in_bricks};
                scene::for_each_cell(chunk,
                                     [&](const glm::ivec3& brick) { bricks.push_back(brick); });
            }
        }
        return bricks;
    }

    [[nodiscard]] std::vector<Face> in_brick(const glm::ivec3& key) const {
        const glm::ivec3 corner = key * scene::brick_side;
        const scene::Brick& brick = grid_->brick_at(corner);
        if (brick.cells
                ? std::ranges::none_of(*brick.cells, [&](auto value) { return glows(value); })
                : !glows(brick.uniform)) {
            return {};
        }
        std::array<const scene::Brick*, 6> neighbours{};
        for (std::size_t side = 0; side < steps.size(); ++side) {
            neighbours[side] = &grid_->brick_at(corner + (steps[side] * scene::brick_side));
        }
        std::vector<Face> faces;
        scene::for_each_cell({.max = glm::ivec3(scene::brick_side)}, [&](const glm::ivec3& cell) {
            const scene::MaterialId value = brick.at(cell);
            for (std::uint8_t side = 0; side < steps.size() && glows(value); ++side) {
                const glm::ivec3 beside = cell + steps[side];
                const bool is_within = (beside.x | beside.y | beside.z) >> scene::brick_shift == 0;
                const scene::MaterialId other = (is_within ? brick : *neighbours[side]).at(beside);
                if (other != value &&
                    (other == scene::air || materials_[other].transmission > 0.0F)) {
                    faces.push_back({corner + cell, value, side});
                }
            }
        });
        return faces;
    }

private:
    [[nodiscard]] bool glows(scene::MaterialId value) const { return glows_[value] != 0; }

    const scene::VoxelGrid* grid_;
    std::span<const scene::Material> materials_;
    std::vector<std::uint8_t> glows_;
};

/// Appends those of `faces` that `others` lack. Both are as a FaceFinder gives them.
void append_unlike(std::span<const Face> faces, std::span<const Face> others,
                   std::vector<Face>& unlike) {
    const auto rank = [](const Face& face) {
        return std::tuple(face.cell.z, face.cell.y, face.cell.x, face.side, face.value);
    };
    std::ranges::set_difference(faces, others, std::back_inserter(unlike), {}, rank, rank);
}

} // namespace

GlowingFaces::Changes GlowingFaces::follow(const surface::Layout& layout, std::size_t instance) {
    const scene::GridInstance& placed = layout.snapshot->grids[instance];
    const auto earlier = std::exchange(grid_, placed.grid);
    if (earlier == grid_) {
        return {};
    }
    const FaceFinder finder(*grid_,
                            std::span(layout.materials.shown).subspan(placed.material_base));
    if (!finder.may_find()) {
        return {};
    }
    const std::vector<glm::ivec3> bricks =
        earlier ? scene::with_neighbours(grid_->bricks_unlike(*earlier)) : finder.likely_bricks();
    std::vector<std::vector<Face>> found(bricks.size());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, bricks.size(), bricks_in_a_task),
                      [&](const auto& range) {
                          for (std::size_t index = range.begin(); index < range.end(); ++index) {
                              found[index] = finder.in_brick(bricks[index]);
                          }
                      });
    Changes changes;
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        const std::array key{bricks[index].x, bricks[index].y, bricks[index].z};
        const auto entry = faces_.extract(key);
        const auto known = entry ? std::span(entry.mapped()) : std::span<Face>();
        append_unlike(known, found[index], changes.removed);
        append_unlike(found[index], known, changes.added);
        if (!found[index].empty()) {
            faces_.emplace(key, std::move(found[index]));
        }
    }
    return changes;
}

std::vector<Face> GlowingFaces::all() const {
    std::vector<Face> all;
    for (const auto& [brick, faces] : faces_) {
        all.insert(all.end(), faces.begin(), faces.end());
    }
    return all;
}

} // namespace luxel::shade
