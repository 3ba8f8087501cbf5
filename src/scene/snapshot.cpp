#include "scene/snapshot.hpp"

#include "scene/extent.hpp"

#include <glm/geometric.hpp>

namespace luxel::scene {

std::vector<GridInstance> upright_grid(VoxelGrid grid, double voxel_size) {
    if (grid.bounds().empty()) {
        return {};
    }
    return {{.grid = std::make_shared<const VoxelGrid>(std::move(grid)),
             .world_from_cells = glm::dmat4x3(voxel_size)}};
}

Bounds Snapshot::bounds() const {
    return Extent(*this).bounds();
}

Ground Snapshot::ground() const {
    constexpr double hair_per_metre = 1e-4;
    const Bounds box = bounds();
    const double hair = meshes.empty() ? 0.0 : hair_per_metre * glm::distance(box.min, box.max);
    return {.height = box.empty() ? 0.0 : box.min.y - hair, .albedo = ground_albedo};
}

} // namespace luxel::scene
