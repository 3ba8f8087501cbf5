#pragma once

#include "luxel/cell_box.hpp"

#include <glm/mat4x3.hpp>

#include <cstdint>
#include <vector>

namespace luxel {

/// The material of an empty cell.
inline constexpr std::uint32_t no_material = 0;

/// A transaction: steps that `Scene::edited` applies in order, all or none.
///
/// Instances, cells and materials are numbered as in PixelSurface: grids come before meshes, and
/// cells are in their grid's own space, Y up.
struct Edit {
    struct Stroke {
        std::uint32_t instance = 0;
        CellBox box;
        std::uint32_t material = no_material;
        bool keeps_empty_cells = false;
    };
    struct Move {
        std::uint32_t instance = 0;
        glm::dmat4x3 transform{1.0};
    };

    Edit& set(std::uint32_t instance, const glm::ivec3& cell, std::uint32_t material);
    Edit& fill(std::uint32_t instance, const CellBox& box, std::uint32_t material);
    Edit& erase(std::uint32_t instance, const CellBox& box);
    /// Changes only the cells that are filled.
    Edit& paint(std::uint32_t instance, const CellBox& box, std::uint32_t material);
    /// `transform` takes a grid's cells, or a mesh's positions, to the world's metres.
    Edit& place(std::uint32_t instance, const glm::dmat4x3& transform);
    Edit& append(const Edit& later);

    [[nodiscard]] bool empty() const { return strokes.empty() && moves.empty(); }

    std::vector<Stroke> strokes;
    std::vector<Move> moves;
};

} // namespace luxel
