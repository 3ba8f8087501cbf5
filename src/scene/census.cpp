#include "scene/census.hpp"

#include <map>
#include <utility>
#include <vector>

namespace luxel::scene {
namespace {

void count_cells(const VoxelGrid& grid, std::uint64_t copies, std::span<Tally> by_value) {
    for (const auto& [key, inventory] : grid.inventories()) {
        for (const Stock& stock : inventory) {
            by_value[stock.material].cells += copies * stock.cells;
        }
    }
}

} // namespace

std::vector<Tally> tally_by_material(const Snapshot& snapshot) {
    std::vector<Tally> tallies(snapshot.materials.size());
    std::map<std::pair<const VoxelGrid*, MaterialId>, std::uint64_t> copies_of_grids;
    for (const GridInstance& instance : snapshot.grids) {
        ++copies_of_grids[{instance.grid.get(), instance.material_base}];
    }
    for (const auto& [placed, copies] : copies_of_grids) {
        count_cells(*placed.first, copies, std::span(tallies).subspan(placed.second));
    }
    for (const MeshInstance& instance : snapshot.meshes) {
        for (const Primitive& primitive : instance.mesh->primitives) {
            tallies[instance.material_base + primitive.material].triangles +=
                primitive.triangles.size();
        }
    }
    return tallies;
}

SceneInfo take_census(const Snapshot& snapshot) {
    const std::vector<Tally> tallies = tally_by_material(snapshot);
    SceneInfo info{.instances = snapshot.grids.size() + snapshot.meshes.size(),
                   .textures = snapshot.textures.size(),
                   .punctual_lights = snapshot.lights.size(),
                   .bounds = snapshot.bounds()};
    for (std::size_t material = air + 1; material < tallies.size(); ++material) {
        const auto [cells, triangles] = tallies[material];
        info.voxels += cells;
        info.triangles += triangles;
        info.materials += cells + triangles > 0 ? 1 : 0;
        if (snapshot.materials[material].emission != glm::vec3(0.0F)) {
            info.emissive_voxels += cells;
            info.emissive_triangles += triangles;
        }
    }
    return info;
}

} // namespace luxel::scene
