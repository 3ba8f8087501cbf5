#include "scene/terrain/terrain.hpp"

#include "luxel/error.hpp"
#include "scene/terrain/ground.hpp"
#include "scene/terrain/paints.hpp"
#include "scene/terrain/scenery.hpp"

#include <fmt/core.h>

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace luxel::scene {
namespace terrain {
namespace {

void draw(const CellBox& box, std::span<MaterialId> cells) {
    const Part part{box, cells};
    const Landscape land({box.min.x, box.min.z});
    draw_ground(part, land);
    draw_town(part, land);
    draw_forest(part, land);
}

std::vector<Camera> cameras(double side, double voxel_size) {
    const auto view = [&](std::string name, const glm::dvec3& eye, const glm::dvec3& look_at) {
        return Camera{.name = std::move(name),
                      .eye = eye * voxel_size,
                      .look_at = look_at * voxel_size,
                      .fov_degrees = 53.13};
    };
    const auto above = [](int x, int z, double height) {
        return glm::dvec3(x + 0.3, Landscape({x, z}).at({x, z}).height + height, z + 0.2);
    };
    const glm::dvec3 grotto(grotto_centre);
    return {view("town", above(-250, -130, 110.0), above(0, 0, 62.0)),
            view("street", above(-1, 108, 6.0), above(6, -40, 18.0)),
            view("cave", grotto + glm::dvec3(20.3, 0.4, 34.2), grotto - glm::dvec3(0.0, 4.0, 0.0)),
            view("overview", glm::dvec3(0.3, 0.4, 0.68) * (side + 200.0), {0.0, 0.0, 0.1 * side})};
}

} // namespace

const Paints& paints() {
    static const Paints all;
    return all;
}

} // namespace terrain

SceneContents terrain_contents(std::uint32_t side, double voxel_size) {
    if (side < least_terrain_side || side > greatest_terrain_side) {
        throw InputError(fmt::format("the terrain's side is {}; it must be from {} to {} cells",
                                     side, least_terrain_side, greatest_terrain_side));
    }
    const glm::ivec3 size(side, terrain::world_height, side);
    const glm::ivec3 corner = -size / 2 * glm::ivec3(1, 0, 1);
    return {.materials = terrain::paints().materials,
            .grids = {{.name = "terrain",
                       .transform = glm::dmat4x3(voxel_size),
                       .box = {corner, corner + size},
                       .generator = terrain::draw}},
            .cameras = terrain::cameras(side, voxel_size)};
}

} // namespace luxel::scene
