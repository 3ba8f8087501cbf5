#include "io/save/draft.hpp"
#include "io/save/vox_writer.hpp"
#include "scene/bricks.hpp"
#include "scene/grid_builder.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace luxel::io::save {
namespace {

using scene::GridInstance;
using scene::MaterialId;

/// From a grid's cells to those of an upright grid at the origin, if they coincide: it is then
/// turned by right angles and moved by whole cells.
std::optional<glm::dmat4x3> onto_lattice(const GridInstance& instance, double voxel_size) {
    constexpr double tolerance = 1e-6;
    glm::dmat4x3 whole{};
    for (int column = 0; column < 4; ++column) {
        const glm::dvec3 cells = instance.world_from_cells[column] / voxel_size;
        whole[column] = glm::round(cells);
        if (glm::distance(cells, whole[column]) > tolerance ||
            (column < 3 && glm::length(whole[column]) != 1.0)) {
            return std::nullopt;
        }
    }
    return whole;
}

/// The cells' values count from the first grid's material base, which is the lowest. A later grid
/// wins.
GridInstance merged(const scene::Snapshot& world, double voxel_size) {
    const MaterialId base = world.grids.front().material_base;
    scene::GridBuilder builder;
    for (const GridInstance& instance : world.grids) {
        const glm::dmat4x3 transform = onto_lattice(instance, voxel_size).value();
        scene::for_each_brick(
            *instance.grid, instance.grid->bounds(),
            [&](const scene::Brick& brick, const CellBox& cells) {
                scene::for_each_cell(cells, [&](const glm::ivec3& cell) {
                    if (const MaterialId value = brick.at(cell); value != scene::air) {
                        builder.set(glm::floor(transform * glm::dvec4(glm::dvec3(cell) + 0.5, 1.0)),
                                    static_cast<MaterialId>(instance.material_base - base + value));
                    }
                });
            });
    }
    return {.grid = std::make_shared<const scene::VoxelGrid>(builder.build()),
            .material_base = base};
}

/// The world's voxels as one grid, in the file's cells.
GridInstance lone_grid(const scene::Snapshot& world, double voxel_size, SavePlan& plan) {
    const GridInstance& first = world.grids.front();
    if (world.grids.size() == 1 && onto_lattice(first, voxel_size) == glm::dmat4x3(1.0)) {
        return first;
    }
    const Bounds bounds = world.bounds();
    const glm::dvec3 reach = glm::max(-bounds.min, bounds.max) / voxel_size;
    const glm::dvec3 span = (bounds.max - bounds.min) / voxel_size;
    const bool is_mergeable =
        glm::all(glm::lessThan(reach, glm::dvec3(scene::max_cell_coordinate))) &&
        glm::all(glm::lessThan(span, glm::dvec3(scene::max_grid_side))) &&
        std::ranges::all_of(world.grids, [&](const GridInstance& instance) {
            return onto_lattice(instance, voxel_size).has_value();
        });
    if (!is_mergeable && world.grids.size() > 1) {
        plan.obstacles.push_back(
            fmt::format("its {} grids do not lie on one lattice of cells, as those of .vox do",
                        world.grids.size()));
    } else if (!is_mergeable) {
        plan.losses.emplace_back("the grid's transform is left out");
    } else if (world.grids.size() > 1) {
        plan.losses.push_back(fmt::format("its {} grids become one", world.grids.size()));
    }
    return is_mergeable ? merged(world, voxel_size) : first;
}

/// Materials that look alike share a slot if that is what it takes to fit one file.
Palette palette_of(const scene::Snapshot& world, MaterialId base,
                   const std::vector<MaterialId>& values, const Source* source, double voxel_size) {
    if (values.size() <= vox::color_count) {
        return {world, base, values, source, voxel_size};
    }
    std::vector<MaterialId> distinct;
    std::vector<std::pair<MaterialId, MaterialId>> stand_ins;
    for (const MaterialId value : values) {
        const auto alike = std::ranges::find_if(distinct, [&](MaterialId other) {
            return look_alike(world.materials[base + value], world.materials[base + other]);
        });
        if (alike != distinct.end()) {
            stand_ins.emplace_back(value, *alike);
        } else if (distinct.size() <= vox::color_count) {
            distinct.push_back(value);
        }
    }
    Palette palette(world, base, distinct, source, voxel_size);
    for (const auto& [value, stand_in] : stand_ins) {
        palette.slots[value] = palette.slots[stand_in];
    }
    return palette;
}

void note_material_losses(const scene::Snapshot& world, MaterialId base,
                          const std::vector<MaterialId>& values, const Palette& palette,
                          SavePlan& plan) {
    std::size_t altered = 0;
    bool has_names = false;
    for (const MaterialId value : values) {
        const scene::Material& material = world.materials[base + value];
        altered += look_alike(material, palette.entries[palette.slots[value] - 1].as_read) ? 0 : 1;
        has_names |= material.name.find_first_not_of("0123456789") != std::string::npos;
    }
    if (altered > 0) {
        plan.losses.push_back(fmt::format(
            "{} of its materials are rounded to 8-bit colours and MagicaVoxel's types", altered));
    }
    if (has_names) {
        plan.losses.emplace_back("the materials' names are left out");
    }
}

/// Whether it holds more than one model where it stands.
bool has_structure(const vox::File& file) {
    return file.models.size() > 1 || std::ranges::count_if(file.nodes, [](const vox::Node& node) {
                                         return !node.model_keys.empty() ||
                                                node.transform_keys.size() > 1;
                                     }) > 1;
}

void note_other_losses(const scene::Snapshot& world, const SaveOptions& options,
                       const Source* source, SavePlan& plan) {
    const bool is_staged = source == nullptr || world.provenance->has_scene_file ||
                           world.provenance->sources.size() > 1 || source->files.size() > 1 ||
                           source->built_in.value_or(BuiltIn::blank) != BuiltIn::blank;
    if (is_staged || options.view || options.cameras || options.choices ||
        options.environment.value_or(world.environment) != world.environment) {
        plan.losses.emplace_back(
            "changes to the sun, sky, ground, cameras and render settings are left out");
    }
    if (!world.lights.empty()) {
        plan.losses.emplace_back("the point, spot and directional lights are left out");
    }
    if (world.timeline) {
        plan.losses.emplace_back("the timeline is left out");
    }
    if (source != nullptr && source->vox && has_structure(*source->vox)) {
        plan.losses.emplace_back("the opened file's models are merged as they are shown, without "
                                 "hidden parts or other frames");
    }
}

} // namespace

Draft draft_vox(const scene::Snapshot& world, const std::filesystem::path& file,
                const SaveOptions& options) {
    Draft draft{.plan = {.files = {file}}};
    SavePlan& plan = draft.plan;
    if (!world.meshes.empty()) {
        plan.obstacles.emplace_back("it has meshes, and .vox holds only voxels");
    }
    if (world.grids.empty()) {
        plan.obstacles.emplace_back("it has no grid of voxels");
        return draft;
    }
    const double voxel_size = glm::length(world.grids.front().world_from_cells[0]);
    if (std::abs(voxel_size - default_voxel_size) > 1e-9) {
        plan.losses.push_back(fmt::format("the voxel size of {:g} m is left out", voxel_size));
    }
    const GridInstance lone = lone_grid(world, voxel_size, plan);
    const GridSurvey survey(*lone.grid);
    std::ranges::copy(survey.obstacles, std::back_inserter(plan.obstacles));

    const Source* source = source_of_grid(world, 0);
    note_other_losses(world, options, source, plan);
    Palette palette = palette_of(world, lone.material_base, survey.values, source, voxel_size);
    if (palette.file_count() > 1) {
        plan.obstacles.push_back(fmt::format("its voxels have {} materials, and .vox holds {}",
                                             survey.values.size(), vox::color_count));
        return draft;
    }
    note_material_losses(world, lone.material_base, survey.values, palette, plan);
    draft.encoders.emplace_back([lone, source, palette = std::move(palette)] {
        return encode_vox(*lone.grid, palette, 0, source != nullptr ? source->vox.get() : nullptr);
    });
    return draft;
}

} // namespace luxel::io::save
