#pragma once

#include "luxel/cell_box.hpp"
#include "luxel/edit.hpp"

#include <glm/geometric.hpp>

namespace luxel::scene {

/// The cells that a brush covers within its box.
struct Footprint {
    CellBox box;
    Brush brush = Brush::box;

    // These take cells of `box`.

    [[nodiscard]] bool holds(const glm::ivec3& cell) const {
        const glm::dvec3 offset = (glm::dvec3(cell) + 0.5 - centre()) / (centre() - low());
        return brush == Brush::box || glm::dot(offset, offset) <= 1.0;
    }
    [[nodiscard]] bool holds_all(const CellBox& part) const {
        const glm::dvec3 middle = (glm::dvec3(part.min) + glm::dvec3(part.max)) / 2.0;
        return holds(glm::mix(part.min, part.max - 1, glm::greaterThan(middle, centre())));
    }
    [[nodiscard]] bool holds_any(const CellBox& part) const {
        return holds(glm::clamp(glm::ivec3(glm::floor(centre())), part.min, part.max - 1));
    }

private:
    [[nodiscard]] glm::dvec3 low() const { return box.min; }
    [[nodiscard]] glm::dvec3 centre() const { return (low() + glm::dvec3(box.max)) / 2.0; }
};

} // namespace luxel::scene
