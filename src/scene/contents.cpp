#include "scene/contents.hpp"

#include "core/light_limits.hpp"
#include "core/own_tasks.hpp"
#include "core/require.hpp"
#include "core/vectors.hpp"
#include "luxel/settings.hpp"
#include "scene/assembly.hpp"
#include "scene/editing.hpp"
#include "scene/grid_generation.hpp"
#include "scene/public_material.hpp"
#include "scene/surroundings.hpp"

#include <algorithm>
#include <numbers>
#include <span>
#include <utility>

namespace luxel::scene {
namespace {

void add(Snapshot& snapshot, const luxel::Material& material) {
    check_material_count(snapshot.materials.size());
    set_public_part(snapshot.materials.emplace_back(), material);
}

VoxelGrid cells_of(const SceneContents::Grid& grid) {
    if (grid.generator) {
        require(grid.cells.empty(), "it has both cells and a generator");
        return generate_grid(grid.box, grid.generator);
    }
    const glm::dvec3 size = glm::max(glm::dvec3(grid.box.max) - glm::dvec3(grid.box.min), 0.0);
    require(size.x * size.y * size.z == static_cast<double>(grid.cells.size()),
            "it needs one material for each cell of its box");
    return generate_grid(grid.box, [&](const CellBox& part, std::span<MaterialId> cells) {
        for_each_row(part, [&](const glm::ivec3& start) {
            std::copy_n(&grid.cells[place_in(grid.box, start)], part.size().x,
                        &cells[place_in(part, start)]);
        });
    });
}

void add(Snapshot& snapshot, const SceneContents::Grid& grid) {
    check_transform(grid.transform);
    check_near_origin(grid.box);
    auto cells = std::make_shared<const VoxelGrid>(with_own_tasks([&] { return cells_of(grid); }));
    for (const auto& [key, inventory] : cells->inventories()) {
        check_material(snapshot, inventory.back().material);
    }
    snapshot.grids.push_back(
        {.grid = std::move(cells), .world_from_cells = grid.transform, .name = grid.name});
}

void add(Snapshot& snapshot, const SceneContents::Mesh& mesh) {
    const auto is_within_positions = [&](const glm::uvec3& corners) {
        return std::max({corners.x, corners.y, corners.z}) < mesh.positions.size();
    };
    check_material(snapshot, mesh.material);
    require(!mesh.triangles.empty(), "it has no triangles");
    require(std::ranges::all_of(mesh.triangles, is_within_positions),
            "a triangle names a position that it lacks");
    require(std::ranges::all_of(mesh.positions,
                                [](const glm::vec3& position) { return is_finite(position); }),
            "its positions must be finite");
    require(mesh.normals.empty() || mesh.normals.size() == mesh.positions.size(),
            "it needs one normal for each position, or none");

    Primitive primitive{.positions = mesh.positions,
                        .triangles = mesh.triangles,
                        .material = static_cast<MaterialId>(mesh.material)};
    for (const glm::vec3& normal : mesh.normals) {
        primitive.normals.emplace_back(unit_or_zero(normal));
    }
    const auto shared = std::make_shared<Mesh>();
    shared->primitives.push_back(std::move(primitive));
    for (const glm::dmat4x3& transform : mesh.transforms) {
        check_transform(transform);
        snapshot.meshes.push_back(
            {.mesh = shared, .world_from_object = transform, .name = mesh.name});
    }
}

void add(Snapshot& snapshot, PunctualLight light) {
    light.direction = unit_or_zero(light.direction);
    require(is_finite(light.position), "its position must be finite");
    require(light.direction != glm::dvec3(0.0), "its direction must be finite and not zero");
    require(glm::all(glm::greaterThanEqual(light.intensity, glm::vec3(0.0F))) &&
                glm::all(glm::lessThanEqual(light.intensity, glm::vec3(brightest_light))),
            "its intensity must lie between 0 and 1e15");
    require(light.inner_angle >= 0.0 && light.inner_angle < light.outer_angle &&
                light.outer_angle <= std::numbers::pi / 2.0,
            "its angles must rise from inner to outer, between 0 and pi / 2");
    require(std::isfinite(light.range) && light.range >= 0.0,
            "its range must be finite and not negative");
    snapshot.lights.push_back(light);
}

void add(Snapshot& snapshot, const Camera& camera) {
    validate(RenderSettings{.camera = camera});
    snapshot.cameras.push_back(camera);
    snapshot.opening_camera = snapshot.cameras.front();
}

} // namespace

Snapshot snapshot_of(const SceneContents& contents) {
    Snapshot snapshot;
    const auto add_one = [&](const auto& item) { add(snapshot, item); };
    apply_each(contents.materials, "the material at index", add_one);
    apply_each(contents.grids, "grid", add_one);
    apply_each(contents.meshes, "mesh", add_one);
    apply_each(contents.lights, "light", add_one);
    apply_each(contents.cameras, "camera", add_one);
    surround(snapshot, {});
    return snapshot;
}

} // namespace luxel::scene
