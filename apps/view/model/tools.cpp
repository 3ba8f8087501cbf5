#include "model/tools.hpp"

#include <glm/gtc/quaternion.hpp>

namespace luxel::view {
namespace {

std::uint32_t equal_or_new_material(const Scene& scene, std::uint32_t first,
                                    const Material& material) {
    std::uint32_t number = first;
    while (number <= scene.material_count() && scene.material(number) != material) {
        ++number;
    }
    return number;
}

} // namespace

std::optional<Edit::Stroke> Tool::aim(const Voxels& voxels, const Ray& ray,
                                      const std::optional<Ground>& ground) const {
    if (action == Action::pick) {
        return std::nullopt;
    }
    std::optional<VoxelHit> hit = voxels.cast(ray);
    if (!hit && ground && action == Action::add) {
        hit = voxels.cast_on_plane(ray, ground->height);
    }
    if (!hit) {
        return std::nullopt;
    }
    glm::ivec3 corner = hit->cell - (size / 2);
    if (action == Action::add) {
        // It rests on the face, so that adding replaces nothing of a flat surface.
        const glm::ivec3 outwards = hit->before - hit->cell;
        for (int axis = 0; axis < 3; ++axis) {
            if (outwards[axis] != 0) {
                corner[axis] = hit->before[axis] - (outwards[axis] < 0 ? size - 1 : 0);
            }
        }
    }
    return Edit::Stroke{.instance = hit->grid,
                        .box = {corner, corner + size},
                        .material = action == Action::erase ? no_material : material,
                        .keeps_empty_cells = action == Action::paint,
                        .brush = brush};
}

Edit edit_for(Edit::Stroke stroke, const Scene& scene) {
    Edit edit;
    const std::uint32_t first = scene.first_material(stroke.instance);
    if (stroke.material != no_material && stroke.material < first) {
        const Material material = scene.material(stroke.material);
        stroke.material = equal_or_new_material(scene, first, material);
        if (stroke.material > scene.material_count()) {
            edit.define(stroke.material, material);
        }
    }
    if (stroke.box.size() != glm::ivec3(1) ||
        scene.material_at(stroke.instance, stroke.box.min) != stroke.material) {
        edit.strokes.push_back(stroke);
    }
    return edit;
}

Placement::Placement(const Scene& scene, std::uint32_t instance)
    : instance_(instance), start_(scene.transform(instance)) {
    const CellBox cells = scene.is_grid(instance) ? scene.filled_cells(instance) : CellBox();
    // A corner of a cell, so that quarter turns keep a grid on its lattice.
    const glm::dvec3 middle(cells.min + (cells.size() / 2));
    position = start_position_ = start_ * glm::dvec4(middle, 1.0);
}

glm::dmat4x3 Placement::transform() const {
    const glm::dmat3 change = glm::mat3_cast(glm::dquat(glm::radians(degrees))) * scale;
    glm::dmat4x3 result = change * start_;
    result[3] += position - (change * start_position_);
    return result;
}

} // namespace luxel::view
