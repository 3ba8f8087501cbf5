#pragma once

#include "luxel/bounds.hpp"
#include "luxel/camera.hpp"
#include "luxel/environment.hpp"
#include "scene/material.hpp"
#include "scene/mesh.hpp"
#include "scene/punctual_light.hpp"
#include "scene/voxel_grid.hpp"

#include <optional>
#include <vector>

namespace luxel::scene {

/// One state of the world. Renderers share it as const.
struct Snapshot {
    VoxelGrid grid;
    /// Metres from one cell to the next. Cell (0, 0, 0) has its low corner at the origin.
    double voxel_size = 0.1;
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

    [[nodiscard]] Bounds bounds() const {
        const CellBox& cells = grid.bounds();
        return cells.empty()
                   ? Bounds{}
                   : Bounds{glm::dvec3(cells.min) * voxel_size, glm::dvec3(cells.max) * voxel_size};
    }

    /// A ground at the lowest voxel, whether or not `environment` has it switched on.
    [[nodiscard]] Ground ground() const {
        return {.height = grid.bounds().min.y * voxel_size, .albedo = ground_albedo};
    }
};

} // namespace luxel::scene
