#pragma once

#include "scene/voxel_grid.hpp"

namespace luxel::scene {

/// Collects cells for a VoxelGrid. A later write replaces an earlier one, and `air` erases.
class GridBuilder {
public:
    void set(const glm::ivec3& cell, MaterialId material) {
        if ((cell >> chunk_shift) != open_key_ || open_chunk_ == nullptr) {
            open(cell >> chunk_shift);
        }
        auto& cells = (*open_chunk_)[cube_index(cell >> brick_shift, chunk_shift - brick_shift)];
        if (!cells) {
            cells = std::make_shared<Brick::Cells>();
        }
        (*cells)[cube_index(cell, brick_shift)] = material;
    }

    void fill(const CellBox& box, MaterialId material);

    /// Collapses uniform bricks, drops empty chunks, and leaves the builder empty.
    [[nodiscard]] VoxelGrid build();

private:
    using OpenChunk = std::array<std::shared_ptr<Brick::Cells>, 64>;

    void open(const glm::ivec3& key);

    std::unordered_map<glm::ivec3, OpenChunk, CoordinateHash> chunks_;
    // Writes come in runs, so the last chunk saves most look-ups.
    glm::ivec3 open_key_{0};
    OpenChunk* open_chunk_ = nullptr;
};

} // namespace luxel::scene
