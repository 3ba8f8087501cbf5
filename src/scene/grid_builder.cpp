#include "scene/grid_builder.hpp"

#include <algorithm>
#include <utility>

namespace luxel::scene {
namespace {

Brick collapse(std::shared_ptr<Brick::Cells> cells) {
    if (!cells) {
        return {};
    }
    if (std::equal(cells->begin() + 1, cells->end(), cells->begin())) {
        return {.cells = nullptr, .uniform = cells->front()};
    }
    return {.cells = std::move(cells), .uniform = air};
}

} // namespace

std::shared_ptr<const Chunk> ChunkBuilder::build() {
    auto chunk = std::make_shared<Chunk>();
    for (std::size_t index = 0; index < bricks_.size(); ++index) {
        chunk->bricks[index] = collapse(std::move(bricks_[index]));
    }
    return std::ranges::all_of(chunk->bricks, &Brick::empty) ? nullptr : chunk;
}

void GridBuilder::open(const glm::ivec3& key) {
    open_key_ = key;
    open_chunk_ = &chunks_[key];
}

void GridBuilder::fill(const CellBox& box, MaterialId material) {
    for (int z = box.min.z; z < box.max.z; ++z) {
        for (int y = box.min.y; y < box.max.y; ++y) {
            for (int x = box.min.x; x < box.max.x; ++x) {
                set({x, y, z}, material);
            }
        }
    }
}

VoxelGrid GridBuilder::build() {
    open_chunk_ = nullptr;
    VoxelGrid::Chunks chunks;
    for (auto& [key, builder] : std::exchange(chunks_, {})) {
        if (auto chunk = builder.build()) {
            chunks.emplace(key, std::move(chunk));
        }
    }
    return VoxelGrid(std::move(chunks));
}

} // namespace luxel::scene
