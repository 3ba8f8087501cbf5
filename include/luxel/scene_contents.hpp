#pragma once

#include "luxel/camera.hpp"
#include "luxel/cell_box.hpp"
#include "luxel/material.hpp"
#include "luxel/punctual_light.hpp"

#include <glm/mat4x3.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace luxel {

/// Fills in the materials of `part`: x fastest, then y, then z. They start as `no_material`.
using CellGenerator = std::function<void(const CellBox& part, std::span<std::uint16_t> cells)>;

/// What `Scene::build` makes a world of. Material n is `materials[n - 1]`.
struct SceneContents {
    /// It may start without cells, and be drawn in with an Edit.
    struct Grid {
        std::string name;
        /// From cells to the world's metres, so it includes the size of a voxel.
        glm::dmat4x3 transform{1.0};
        CellBox box;
        /// The material of each cell of `box`, or `no_material`: x fastest, then y, then z.
        std::vector<std::uint16_t> cells;
        /// In place of `cells`, for a large world. It is called once for each part of `box`, on
        /// several threads at once. Parts are at most 32 cells along X and Z, and 512 along Y.
        CellGenerator generator;
    };

    struct Mesh {
        std::string name;
        /// From positions to the world's metres: one instance for each. They share the triangles.
        std::vector<glm::dmat4x3> transforms{glm::dmat4x3(1.0)};
        std::vector<glm::vec3> positions;
        /// Counter-clockwise from the front.
        std::vector<glm::uvec3> triangles;
        /// One for each position, or none for flat shading.
        std::vector<glm::vec3> normals;
        std::uint32_t material = 1;
    };

    std::vector<Material> materials;
    std::vector<Grid> grids;
    std::vector<Mesh> meshes;
    std::vector<PunctualLight> lights;
    /// The first is the opening view. Without one the scene is framed.
    std::vector<Camera> cameras;
};

} // namespace luxel
