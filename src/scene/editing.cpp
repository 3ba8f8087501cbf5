#include "scene/editing.hpp"

#include "core/transforms.hpp"
#include "luxel/error.hpp"
#include "scene/grid_editor.hpp"

#include <fmt/core.h>

#include <map>
#include <string_view>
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
        editor.paint(stroke.box, value);
    } else {
        editor.fill(stroke.box, value);
    }
}

void place(Snapshot& snapshot, const Edit::Move& move) {
    check_instance(snapshot, move.instance);
    const glm::dmat4 transform(move.transform);
    if (!fits_floats(transform) || !is_invertible(transform)) {
        throw InputError("the transform must be finite and must not flatten the instance");
    }
    if (move.instance < snapshot.grids.size()) {
        snapshot.grids[move.instance].world_from_cells = move.transform;
        return;
    }
    MeshInstance& mesh = snapshot.meshes[move.instance - snapshot.grids.size()];
    mesh.is_mobile |= mesh.world_from_object != move.transform;
    mesh.world_from_object = move.transform;
}

template <typename Step, typename Apply>
void apply_each(const std::vector<Step>& steps, std::string_view kind, const Apply& apply) {
    for (std::size_t index = 0; index < steps.size(); ++index) {
        try {
            apply(steps[index]);
        } catch (const InputError& error) {
            throw InputError(fmt::format("the edit's {} {}: {}", kind, index, error.what()));
        }
    }
}

} // namespace

std::shared_ptr<const Snapshot> edited(const Snapshot& snapshot, const Edit& edit) {
    auto next = std::make_shared<Snapshot>(snapshot);
    next->lineage.descend_from(snapshot.lineage);
    ++next->version;

    std::map<std::uint32_t, GridEditor> editors;
    apply_each(edit.strokes, "stroke", [&](const auto& stroke) { draw(*next, stroke, editors); });
    for (auto& [instance, editor] : editors) {
        next->grids[instance].grid = std::move(editor).build();
    }
    apply_each(edit.moves, "move", [&](const auto& move) { place(*next, move); });
    return next;
}

void check_instance(const Snapshot& snapshot, std::uint32_t instance) {
    if (instance >= snapshot.instance_count()) {
        throw InputError(fmt::format("there is no instance {}; the scene has {}", instance,
                                     snapshot.instance_count()));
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
