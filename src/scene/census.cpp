#include "scene/census.hpp"

#include <vector>

namespace luxel::scene {

SceneInfo take_census(const Snapshot& snapshot) {
    std::vector<std::uint64_t> cells_by_material(snapshot.materials.size());
    for (const auto& [key, chunk] : snapshot.grid.chunks()) {
        for (const Brick& brick : chunk->bricks) {
            if (!brick.cells) {
                cells_by_material[brick.uniform] += std::tuple_size_v<Brick::Cells>;
                continue;
            }
            for (const MaterialId material : *brick.cells) {
                if (material != air) {
                    ++cells_by_material[material];
                }
            }
        }
    }

    SceneInfo info{.bounds = snapshot.bounds()};
    for (std::size_t material = air + 1; material < cells_by_material.size(); ++material) {
        const std::uint64_t cells = cells_by_material[material];
        info.voxels += cells;
        info.materials += cells > 0 ? 1 : 0;
        if (snapshot.materials[material].emission != glm::vec3(0.0F)) {
            info.emissive_voxels += cells;
        }
    }
    return info;
}

} // namespace luxel::scene
