#include "scene/street/street.hpp"

#include "scene/daylight.hpp"
#include "scene/grid_builder.hpp"

namespace luxel::scene {

Snapshot build_street(double voxel_size) {
    GridBuilder cells;
    cells.fill({{-80, -1, -120}, {80, 0, 120}}, 1);
    for (int house = 0; house < 4; ++house) {
        const int z = (house * 60) - 120;
        cells.fill({{-80, 0, z}, {-40, 60 + (house % 2 * 20), z + 56}}, 2);
    }
    Snapshot street{.grid = cells.build(), .voxel_size = voxel_size};
    street.materials.push_back({.base_color = glm::vec3(0.35F)});
    street.materials.push_back({.base_color = {0.7F, 0.4F, 0.25F}});
    street.environment = default_daylight();
    street.environment.ground = street.ground();
    return street;
}

} // namespace luxel::scene
