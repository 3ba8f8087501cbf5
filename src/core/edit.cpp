#include "luxel/edit.hpp"

#include <limits>

namespace luxel {

Edit& Edit::set(std::uint32_t instance, const glm::ivec3& cell, std::uint32_t material) {
    // The last cell of all has no box, and is as far out of range as its neighbour.
    const glm::ivec3 low = glm::min(cell, std::numeric_limits<int>::max() - 1);
    return fill(instance, {low, low + 1}, material);
}

Edit& Edit::fill(std::uint32_t instance, const CellBox& box, std::uint32_t material, Brush brush) {
    strokes.push_back({.instance = instance, .box = box, .material = material, .brush = brush});
    return *this;
}

Edit& Edit::erase(std::uint32_t instance, const CellBox& box, Brush brush) {
    return fill(instance, box, no_material, brush);
}

Edit& Edit::paint(std::uint32_t instance, const CellBox& box, std::uint32_t material, Brush brush) {
    strokes.push_back({.instance = instance,
                       .box = box,
                       .material = material,
                       .keeps_empty_cells = true,
                       .brush = brush});
    return *this;
}

Edit& Edit::place(std::uint32_t instance, const glm::dmat4x3& transform) {
    moves.push_back({instance, transform});
    return *this;
}

Edit& Edit::define(std::uint32_t number, const Material& material) {
    definitions.push_back({number, material});
    return *this;
}

Edit& Edit::append(const Edit& later) {
    strokes.insert(strokes.end(), later.strokes.begin(), later.strokes.end());
    moves.insert(moves.end(), later.moves.begin(), later.moves.end());
    definitions.insert(definitions.end(), later.definitions.begin(), later.definitions.end());
    return *this;
}

} // namespace luxel
