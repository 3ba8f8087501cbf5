#include "scene/grid_editor.hpp"

#include "luxel/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace luxel::scene {
namespace {

// About 2×10⁹ cells. A slip in a coordinate should be an error, and not use up the memory.
constexpr double most_chunks_in_a_fill = 65536.0;

CellBox cube_at(const glm::ivec3& position, int side) {
    return {position * side, (position + 1) * side};
}

double volume(const CellBox& box) {
    const glm::dvec3 size = box.size();
    return size.x * size.y * size.z;
}

} // namespace

void GridEditor::Draft::write(const CellBox& box, const Footprint& footprint, MaterialId value,
                              bool keeps_air) {
    for_each_cell(cubes_touching(box, brick_shift), [&](const glm::ivec3& position) {
        const std::size_t index = cube_index(position, chunk_shift - brick_shift);
        Brick& brick = chunk.bricks[index];
        if (!brick.cells && (brick.uniform == value || (keeps_air && brick.uniform == air))) {
            return;
        }
        const CellBox part = box.within(cube_at(position, brick_side));
        if (!footprint.holds_any(part)) {
            return;
        }
        const bool is_covered = footprint.holds_all(part);
        if (is_covered && part.size() == glm::ivec3(brick_side) &&
            (!keeps_air || !brick.cells || value == air)) {
            brick = {.uniform = value};
            copies[index] = nullptr;
            return;
        }
        if (!copies[index]) {
            copies[index] = std::make_shared<Brick::Cells>();
            if (brick.cells) {
                *copies[index] = *brick.cells;
            } else {
                copies[index]->fill(brick.uniform);
            }
            brick = {.cells = copies[index]};
        }
        Brick::Cells& cells = *copies[index];
        for_each_cell(part, [&](const glm::ivec3& cell) {
            MaterialId& held = cells[cube_index(cell, brick_shift)];
            if ((!keeps_air || held != air) && (is_covered || footprint.holds(cell))) {
                held = value;
            }
        });
    });
}

GridEditor::GridEditor(std::shared_ptr<const VoxelGrid> grid) : grid_(std::move(grid)) {}

void GridEditor::fill(const Footprint& footprint, MaterialId value) {
    const CellBox& box = footprint.box;
    if (value == air || box.empty()) {
        paint(footprint, air);
        return;
    }
    check_near_origin(box);
    const CellBox keys = cubes_touching(box, chunk_shift);
    if (volume(keys) > most_chunks_in_a_fill) {
        throw InputError(fmt::format("the box touches {} chunks of 32³ cells; the limit is {}",
                                     volume(keys), most_chunks_in_a_fill));
    }
    for_each_cell(keys, [&](const glm::ivec3& key) { write(key, footprint, value, false); });
}

void GridEditor::paint(const Footprint& footprint, MaterialId value) {
    const CellBox& box = footprint.box;
    if (box.empty()) {
        return;
    }
    for (const auto& [key, chunk] : grid_->chunks_in(box)) {
        write(key, footprint, value, true);
    }
    // Earlier steps may have filled cells elsewhere. Painting twice does no harm.
    const auto paint_draft = [&](const glm::ivec3& key) {
        if (drafts_.contains(key)) {
            write(key, footprint, value, true);
        }
    };
    const CellBox keys = cubes_touching(box, chunk_shift);
    if (volume(keys) < static_cast<double>(drafts_.size())) {
        for_each_cell(keys, paint_draft);
    } else {
        for (const auto& [key, draft] : drafts_) {
            paint_draft(key);
        }
    }
}

void GridEditor::write(const glm::ivec3& key, const Footprint& footprint, MaterialId value,
                       bool keeps_air) {
    const CellBox part = footprint.box.within(cube_at(key, chunk_side));
    if (part.empty() || !footprint.holds_any(part)) {
        return;
    }
    const auto [entry, is_new] = drafts_.try_emplace(key);
    if (const Chunk* chunk = is_new ? grid_->find_chunk(key) : nullptr) {
        entry->second.chunk = *chunk;
    }
    entry->second.write(part, footprint, value, keeps_air);
}

std::shared_ptr<const VoxelGrid> GridEditor::build() && {
    VoxelGrid::Chunks replacements;
    for (auto& [key, draft] : drafts_) {
        const Chunk* earlier = grid_->find_chunk(key);
        bool differs = false;
        for (std::size_t index = 0; index < draft.copies.size(); ++index) {
            Brick& brick = draft.chunk.bricks[index];
            if (draft.copies[index]) {
                brick = Brick::of(draft.copies[index]);
            }
            differs |= earlier != nullptr ? brick != earlier->bricks[index] : !brick.empty();
        }
        if (differs) {
            replacements[key] = std::ranges::all_of(draft.chunk.bricks, &Brick::empty)
                                    ? nullptr
                                    : std::make_shared<const Chunk>(std::move(draft.chunk));
        }
    }
    return replacements.empty() ? grid_ : std::make_shared<const VoxelGrid>(*grid_, replacements);
}

} // namespace luxel::scene
