#pragma once

#include "scene/voxel_grid.hpp"

namespace luxel::scene {

/// Collects cells for one Chunk.
class ChunkBuilder {
public:
    /// `cell` is taken modulo the chunk's side.
    void set(const glm::ivec3& cell, MaterialId material) {
        auto& cells = bricks_[cube_index(cell >> brick_shift, chunk_shift - brick_shift)];
        if (!cells) {
            cells = std::make_shared<Brick::Cells>();
        }
        (*cells)[cube_index(cell, brick_shift)] = material;
    }

    /// Collapses uniform bricks and leaves the builder empty. Null when every cell is air.
    [[nodiscard]] std::shared_ptr<const Chunk> build();

private:
    std::array<std::shared_ptr<Brick::Cells>, 64> bricks_;
};

/// Collects cells for a VoxelGrid. A later write replaces an earlier one, and `air` erases.
class GridBuilder {
public:
    void set(const glm::ivec3& cell, MaterialId material) {
        if ((cell >> chunk_shift) != open_key_ || open_chunk_ == nullptr) {
            open(cell >> chunk_shift);
        }
        open_chunk_->set(cell, material);
    }

    void fill(const CellBox& box, MaterialId material);

    /// Collapses uniform bricks, drops empty chunks, and leaves the builder empty.
    [[nodiscard]] VoxelGrid build();

private:
    void open(const glm::ivec3& key);

    std::unordered_map<glm::ivec3, ChunkBuilder, CoordinateHash> chunks_;
    // Writes come in runs, so the last chunk saves most look-ups.
    glm::ivec3 open_key_{0};
    ChunkBuilder* open_chunk_ = nullptr;
};

} // namespace luxel::scene
