#include "scene/editing.hpp"

#include "core/own_tasks.hpp"
#include "core/transforms.hpp"
#include "luxel/error.hpp"
#include "scene/assembly.hpp"
#include "scene/grid_editor.hpp"
#include "scene/public_material.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace luxel::scene {
namespace {

/// What a cell of `instance` holds to show `material`.
MaterialId value_of(const Snapshot& snapshot, const GridInstance& instance,
                    std::uint32_t material) {
    if (material == no_material) {
        return air;
    }
    if (material <= instance.material_base || material >= snapshot.materials.size()) {
        throw InputError(fmt::format("the grid takes materials {} to {}, not {}",
                                     instance.material_base + 1, snapshot.materials.size() - 1,
                                     material));
    }
    return static_cast<MaterialId>(material - instance.material_base);
}

void draw(const Snapshot& snapshot, const Edit::Stroke& stroke,
          std::map<std::uint32_t, GridEditor>& editors) {
    const GridInstance& instance = checked_grid(snapshot, stroke.instance);
    const MaterialId value = value_of(snapshot, instance, stroke.material);
    if (glm::any(glm::lessThan(stroke.box.max, stroke.box.min))) {
        throw InputError("the box's max is below its min");
    }
    GridEditor& editor = editors.try_emplace(stroke.instance, instance.grid).first->second;
    if (stroke.keeps_empty_cells) {
        editor.paint({stroke.box, stroke.brush}, value);
    } else {
        editor.fill({stroke.box, stroke.brush}, value);
    }
}

void place(Snapshot& snapshot, const Edit::Move& move) {
    check_instance(snapshot, move.instance);
    check_transform(move.transform);
    if (move.instance < snapshot.grids.size()) {
        snapshot.grids[move.instance].world_from_cells = move.transform;
        return;
    }
    MeshInstance& mesh = snapshot.meshes[move.instance - snapshot.grids.size()];
    mesh.is_mobile |= mesh.world_from_object != move.transform;
    mesh.world_from_object = move.transform;
}

void define(Snapshot& snapshot, const Edit::Definition& definition) {
    if (definition.number == snapshot.materials.size()) {
        check_material_count(definition.number);
        snapshot.materials.emplace_back();
    }
    check_material(snapshot, definition.number);
    set_public_part(snapshot.materials[definition.number], definition.material);
}

} // namespace

std::shared_ptr<const Snapshot> edited(const Snapshot& snapshot, const Edit& edit) {
    auto next = std::make_shared<Snapshot>(snapshot);
    next->lineage.descend_from(snapshot.lineage);
    ++next->version;

    apply_each(edit.definitions, "the edit's definition",
               [&](const auto& definition) { define(*next, definition); });
    std::map<std::uint32_t, GridEditor> editors;
    apply_each(edit.strokes, "the edit's stroke",
               [&](const auto& stroke) { draw(*next, stroke, editors); });
    for (auto& entry : editors) {
        next->grids[entry.first].grid =
            with_own_tasks([&] { return std::move(entry.second).build(); });
    }
    apply_each(edit.moves, "the edit's move", [&](const auto& move) { place(*next, move); });
    return next;
}

void check_instance(const Snapshot& snapshot, std::uint32_t instance) {
    if (instance >= snapshot.instance_count()) {
        throw InputError(fmt::format("there is no instance {}; the scene has {}", instance,
                                     snapshot.instance_count()));
    }
}

void check_material(const Snapshot& snapshot, std::uint32_t material) {
    if (material == no_material || material >= snapshot.materials.size()) {
        throw InputError(fmt::format("there is no material {}; the scene has {}, numbered from 1",
                                     material, snapshot.materials.size() - 1));
    }
}

void check_transform(const glm::dmat4x3& transform) {
    if (!fits_floats(glm::dmat4(transform)) || !is_invertible(glm::dmat4(transform))) {
        throw InputError("the transform must be finite and must not flatten the instance");
    }
}

const GridInstance& checked_grid(const Snapshot& snapshot, std::uint32_t instance) {
    check_instance(snapshot, instance);
    if (instance >= snapshot.grids.size()) {
        throw InputError(fmt::format("instance {} is a mesh, and has no cells", instance));
    }
    return snapshot.grids[instance];
}

} // namespace luxel::scene
