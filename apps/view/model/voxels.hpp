#pragma once

#include "luxel/scene.hpp"
#include "model/sight.hpp"

#include <glm/mat4x4.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace luxel::view {

struct VoxelHit {
    std::uint32_t grid = 0;
    glm::ivec3 cell{0};
    /// The cell that the ray came from.
    glm::ivec3 before{0};
    /// In lengths of the ray's direction.
    double distance = 0.0;
};

/// Rays and boxes against a scene's grids, on the host. It knows nothing of meshes.
class Voxels {
public:
    explicit Voxels(Scene scene);

    [[nodiscard]] const Scene& scene() const { return scene_; }

    /// The first filled cell that the ray enters.
    [[nodiscard]] std::optional<VoxelHit> cast(const Ray& ray) const;
    /// Where the ray comes down on a level plane, in the cells of the first grid, if there is one.
    [[nodiscard]] std::optional<VoxelHit> cast_on_plane(const Ray& ray, double height) const;
    /// Whether a filled cell reaches into the box. A turned grid is met a little early.
    [[nodiscard]] bool overlaps(const Bounds& box) const;

private:
    struct Grid {
        std::uint32_t number = 0;
        CellBox filled;
        glm::dmat4 cells_from_world{1.0};
    };

    [[nodiscard]] std::optional<VoxelHit> cast(const Grid& grid, const Ray& ray) const;
    [[nodiscard]] bool has_cell_in(const Grid& grid, const CellBox& cells) const;

    Scene scene_;
    std::vector<Grid> grids_;
};

/// The corner of the box from `min` to `max` that bits 0 to 2 of `index` pick.
[[nodiscard]] glm::dvec4 corner_of(const glm::dvec3& min, const glm::dvec3& max, int index);

} // namespace luxel::view
