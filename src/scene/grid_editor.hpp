#pragma once

#include "scene/footprint.hpp"
#include "scene/voxel_grid.hpp"

#include <array>
#include <memory>
#include <unordered_map>

namespace luxel::scene {

/// Collects changes to a grid, copying each brick when it is first written.
class GridEditor {
public:
    explicit GridEditor(std::shared_ptr<const VoxelGrid> grid);

    /// `air` erases. Otherwise throws an InputError if the box is too large or too far away.
    void fill(const Footprint& footprint, MaterialId value);
    /// Changes only the cells that are filled. The box may be of any size.
    void paint(const Footprint& footprint, MaterialId value);

    /// The same grid if no cell changed. Throws an InputError if it spans too much.
    [[nodiscard]] std::shared_ptr<const VoxelGrid> build() &&;

private:
    struct Draft {
        /// `box` lies within the chunk and the footprint's box.
        void write(const CellBox& box, const Footprint& footprint, MaterialId value,
                   bool keeps_air);

        Chunk chunk;
        /// The cells of those bricks that have been copied.
        std::array<std::shared_ptr<Brick::Cells>, 64> copies;
    };

    void write(const glm::ivec3& key, const Footprint& footprint, MaterialId value, bool keeps_air);

    std::shared_ptr<const VoxelGrid> grid_;
    std::unordered_map<glm::ivec3, Draft, CoordinateHash> drafts_;
};

} // namespace luxel::scene
