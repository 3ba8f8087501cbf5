#include "scene/grid_builder.hpp"

#include <algorithm>
#include <utility>

namespace luxel::scene {

std::shared_ptr<const Chunk> ChunkBuilder::build() {
    auto chunk = std::make_shared<Chunk>();
    for (std::size_t index = 0; index < bricks_.size(); ++index) {
        chunk->bricks[index] = Brick::of(std::move(bricks_[index]));
    }
    return std::ranges::all_of(chunk->bricks, &Brick::empty) ? nullptr : chunk;
}

void GridBuilder::open(const glm::ivec3& key) {
    open_key_ = key;
    open_chunk_ = &chunks_[key];
}

void GridBuilder::fill(const CellBox& box, MaterialId material) {
    for_each_cell(box, [&](const glm::ivec3& cell) { set(cell, material); });
}

VoxelGrid GridBuilder::build() {
    open_chunk_ = nullptr;
    VoxelGrid::Chunks chunks;
    for (auto& [key, builder] : std::exchange(chunks_, {})) {
        if (auto chunk = builder.build()) {
            chunks.emplace(key, std::move(chunk));
        }
    }
    return VoxelGrid(chunks);
}

} // namespace luxel::scene
