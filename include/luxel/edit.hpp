#pragma once

#include "luxel/cell_box.hpp"
#include "luxel/material.hpp"

#include <glm/mat4x3.hpp>

#include <cstdint>
#include <vector>

namespace luxel {

/// Which cells of its box a stroke covers.
enum class Brush : std::uint8_t {
    box,
    /// Those whose centres lie in the largest ellipsoid that fits the box: in a cube, a sphere.
    sphere,
};

/// A transaction: steps that `Scene::edited` applies all or none. The materials come first, then
/// the strokes, then the moves, each in order.
///
/// Instances, cells and materials are numbered as in PixelSurface: grids come before meshes, and
/// cells are in their grid's own space, Y up.
struct Edit {
    struct Stroke {
        std::uint32_t instance = 0;
        CellBox box;
        std::uint32_t material = no_material;
        bool keeps_empty_cells = false;
        Brush brush = Brush::box;
    };
    struct Move {
        std::uint32_t instance = 0;
        glm::dmat4x3 transform{1.0};
    };
    struct Definition {
        std::uint32_t number = no_material;
        Material material;
    };

    Edit& set(std::uint32_t instance, const glm::ivec3& cell, std::uint32_t material);
    Edit& fill(std::uint32_t instance, const CellBox& box, std::uint32_t material,
               Brush brush = Brush::box);
    Edit& erase(std::uint32_t instance, const CellBox& box, Brush brush = Brush::box);
    /// Changes only the cells that are filled.
    Edit& paint(std::uint32_t instance, const CellBox& box, std::uint32_t material,
                Brush brush = Brush::box);
    /// `transform` takes a grid's cells, or a mesh's positions, to the world's metres.
    Edit& place(std::uint32_t instance, const glm::dmat4x3& transform);
    /// Changes a material, which keeps its textures and whatever else Material does not show. The
    /// number after the scene's last adds one, which every grid may use.
    Edit& define(std::uint32_t number, const Material& material);
    Edit& append(const Edit& later);

    [[nodiscard]] bool empty() const {
        return strokes.empty() && moves.empty() && definitions.empty();
    }

    std::vector<Stroke> strokes;
    std::vector<Move> moves;
    std::vector<Definition> definitions;
};

} // namespace luxel
