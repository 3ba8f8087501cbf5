#pragma once

#include "luxel/scene.hpp"
#include "luxel/settings.hpp"
#include "scene/grid_builder.hpp"
#include "scene/snapshot.hpp"

#include <functional>
#include <memory>

namespace luxel::testing {

using SharedSnapshot = std::shared_ptr<const scene::Snapshot>;

/// The materials of every test world.
enum Paint : scene::MaterialId { grey = 1, red, green, blue, lamp, white_lamp };

[[nodiscard]] scene::Material material_of(Paint paint);

/// Cells of 0.1 m that put a world about 10 km from the origin along each axis, off every brick's
/// border.
inline constexpr glm::ivec3 ten_kilometres{100'003, -99'990, 100'021};

/// Paints cells, one call after another.
class WorldBuilder {
public:
    /// Moves everything that is added later.
    WorldBuilder& at(const glm::ivec3& offset);

    WorldBuilder& box(const scene::CellBox& cells, scene::MaterialId material);
    /// Those of `cells` that `filled` picks, in patches of colour that quads can merge.
    WorldBuilder& pattern(const scene::CellBox& cells,
                          const std::function<bool(const glm::ivec3&)>& filled);
    /// Fills this share of `cells` at random.
    WorldBuilder& noise(const scene::CellBox& cells, double density);
    /// A closed room of 10³ cells around the origin, with walls one voxel thick.
    WorldBuilder& room(Paint paint);
    /// A closed octahedron around the origin, whose voxels touch only at their edges.
    WorldBuilder& diamond();
    /// A floor of 16² cells around the origin with walls, a roof on a pillar, steps and a lamp.
    WorldBuilder& courtyard();

    [[nodiscard]] SharedSnapshot build(double voxel_size = default_voxel_size);

private:
    scene::GridBuilder grid_;
    glm::ivec3 offset_{0};
};

/// The cells of a world's first grid; none if it has no grid.
[[nodiscard]] const scene::VoxelGrid& first_grid(const scene::Snapshot& world);

/// A world and a picture of it.
struct Shot {
    SharedSnapshot world;
    RenderSettings settings;
};

/// The courtyard around the cell `offset`, with its lamp, a sun, the analytic sky and the ground.
[[nodiscard]] Shot courtyard_shot(const glm::ivec3& offset = glm::ivec3(0));

[[nodiscard]] Camera perspective(const glm::dvec3& eye, const glm::dvec3& look_at,
                                 double fov_degrees);
[[nodiscard]] Camera orthographic(const glm::dvec3& eye, const glm::dvec3& look_at, double height);

/// `camera`, given in voxels from the cell `offset`, in metres.
[[nodiscard]] Camera placed(Camera camera, const glm::ivec3& offset, double voxel_size);

[[nodiscard]] Sky uniform_sky(const glm::vec3& radiance);

} // namespace luxel::testing
