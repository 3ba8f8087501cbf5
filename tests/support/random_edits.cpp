#include "support/random_edits.hpp"

#include "scene/chunk.hpp"

#include <algorithm>

namespace luxel::testing {

Edit RandomEdits::next(int stroke_count, int longest_side) {
    Edit edit;
    for (int stroke = 0; stroke < stroke_count; ++stroke) {
        const int kind = below(6);
        // Erasing more than is filled keeps empty blocks coming and going.
        const int longest = kind >= 4 ? longest_side : 1 + below(longest_side);
        CellBox box;
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = within_.min[axis] + below(within_.size()[axis]);
            box.max[axis] = std::min(box.min[axis] + 1 + below(longest), within_.max[axis]);
        }
        const auto material = static_cast<std::uint32_t>(1 + (random_() % material_count_));
        if (kind <= 1) {
            edit.set(0, box.min, material);
        } else if (kind == 2) {
            edit.fill(0, box, material);
        } else if (kind == 3) {
            edit.paint(0, box, material);
        } else {
            edit.erase(0, box);
        }
    }
    return edit;
}

PlainCells::PlainCells(const CellBox& box)
    : box_(box), cells_(static_cast<std::size_t>(box.size().x) * box.size().y * box.size().z) {}

void PlainCells::apply(const Edit& edit) {
    for (const Edit::Stroke& stroke : edit.strokes) {
        scene::for_each_cell(stroke.box, [&](const glm::ivec3& cell) {
            if (!stroke.keeps_empty_cells || at(cell) != no_material) {
                cells_[index_of(cell)] = stroke.material;
            }
        });
    }
}

std::size_t PlainCells::index_of(const glm::ivec3& cell) const {
    const glm::ivec3 place = cell - box_.min;
    return place.x + (box_.size().x * (place.y + (box_.size().y * place.z)));
}

} // namespace luxel::testing
