#pragma once

#include "luxel/bounds.hpp"
#include "luxel/camera.hpp"
#include "luxel/environment.hpp"
#include "luxel/render_choices.hpp"
#include "scene/lineage.hpp"
#include "scene/material.hpp"
#include "scene/mesh.hpp"
#include "scene/punctual_light.hpp"
#include "scene/voxel_grid.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace luxel {
class Timeline;
struct Provenance;
} // namespace luxel

namespace luxel::scene {

struct GridInstance {
    /// Never null, but edits may leave it without cells.
    std::shared_ptr<const VoxelGrid> grid;
    /// Finite and invertible.
    glm::dmat4x3 world_from_cells{1.0};
    /// A filled cell's material is this plus its value.
    MaterialId material_base = 0;
    std::string name;
};

/// `grid` with cells of `voxel_size` metres and cell (0, 0, 0)'s low corner at the origin; no
/// instance if it is empty.
[[nodiscard]] std::vector<GridInstance> upright_grid(VoxelGrid grid, double voxel_size);

/// One state of the world. Renderers share it as const.
struct Snapshot {
    std::vector<GridInstance> grids;
    /// Indexed by MaterialId; the first stands for air and is never shaded.
    std::vector<Material> materials{Material{}};
    std::vector<MeshInstance> meshes;
    std::vector<std::shared_ptr<const Texture>> textures;
    std::vector<PunctualLight> lights;

    std::vector<Camera> cameras;
    /// The view to use when none is chosen; without one the scene is framed.
    std::optional<Camera> opening_camera;
    Environment environment;
    /// Kept while `environment` has no ground, for a user who switches it on.
    glm::vec3 ground_albedo = Ground{}.albedo;
    /// What a scene file asks of whoever renders it.
    bool insists_on_sun = false;
    RenderChoices choices;
    /// May be null.
    std::shared_ptr<const Timeline> timeline;
    /// The files that it came from, for saving. Null if it was built in code.
    std::shared_ptr<const Provenance> provenance;

    Lineage lineage;
    /// The number of edits since the world was loaded. Two lines of edits may reach one number.
    std::uint64_t version = 0;

    /// Grids are numbered first, then meshes.
    [[nodiscard]] std::size_t instance_count() const { return grids.size() + meshes.size(); }
    /// From an instance's cells or positions to the world.
    [[nodiscard]] const glm::dmat4x3& transform_of(std::size_t instance) const {
        return instance < grids.size() ? grids[instance].world_from_cells
                                       : meshes[instance - grids.size()].world_from_object;
    }

    /// The tightest box around all cells and triangles. Visits each distinct triangle.
    [[nodiscard]] Bounds bounds() const;
    /// A ground at the lowest point, whether or not `environment` has it switched on. Under meshes
    /// it is a hair lower, so that it never shows through a floor.
    [[nodiscard]] Ground ground() const;
};

} // namespace luxel::scene
