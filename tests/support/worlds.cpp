#include "support/worlds.hpp"

#include <cstdlib>
#include <random>

namespace luxel::testing {

scene::Material material_of(Paint paint) {
    switch (paint) {
    case red:
        return {.base_color = {0.8F, 0.15F, 0.1F}};
    case green:
        return {.base_color = {0.2F, 0.7F, 0.25F}};
    case blue:
        return {.base_color = {0.1F, 0.3F, 0.9F}};
    case lamp:
        return {.base_color = {0.5F, 0.8F, 0.25F}, .emission = {3.0F, 2.0F, 1.0F}};
    case white_lamp:
        return {.base_color = glm::vec3(1.0F), .emission = glm::vec3(1.0F)};
    case grey:
        break;
    }
    return {.base_color = {0.75F, 0.7F, 0.65F}};
}

WorldBuilder& WorldBuilder::at(const glm::ivec3& offset) {
    offset_ = offset;
    return *this;
}

WorldBuilder& WorldBuilder::box(const scene::CellBox& cells, scene::MaterialId material) {
    grid_.fill({cells.min + offset_, cells.max + offset_}, material);
    return *this;
}

WorldBuilder& WorldBuilder::pattern(const scene::CellBox& cells,
                                    const std::function<bool(const glm::ivec3&)>& filled) {
    for (int z = cells.min.z; z < cells.max.z; ++z) {
        for (int y = cells.min.y; y < cells.max.y; ++y) {
            for (int x = cells.min.x; x < cells.max.x; ++x) {
                if (const glm::ivec3 cell{x, y, z}; filled(cell)) {
                    const int patch = ((x / 3) + (y / 2) + (z / 5)) & 3;
                    grid_.set(cell + offset_, static_cast<scene::MaterialId>(grey + patch));
                }
            }
        }
    }
    return *this;
}

WorldBuilder& WorldBuilder::noise(const scene::CellBox& cells, double density) {
    std::mt19937 random(1);
    std::bernoulli_distribution filled(density);
    return pattern(cells, [&](const glm::ivec3&) { return filled(random); });
}

WorldBuilder& WorldBuilder::room(Paint paint) {
    return box({glm::ivec3(-6), glm::ivec3(6)}, paint)
        .box({glm::ivec3(-5), glm::ivec3(5)}, scene::air);
}

WorldBuilder& WorldBuilder::diamond() {
    return pattern({glm::ivec3(-7), glm::ivec3(8)}, [](const glm::ivec3& cell) {
        return std::abs(cell.x) + std::abs(cell.y) + std::abs(cell.z) == 7;
    });
}

WorldBuilder& WorldBuilder::courtyard() {
    return box({{-8, 0, -8}, {8, 1, 8}}, grey)
        .box({{-8, 1, -8}, {-7, 8, 8}}, red)
        .box({{-7, 1, -8}, {8, 8, -7}}, green)
        .box({{-7, 6, -7}, {1, 7, 1}}, grey)
        .box({{0, 1, 0}, {1, 6, 1}}, blue)
        .box({{3, 1, -7}, {8, 2, -1}}, blue)
        .box({{5, 2, -7}, {8, 3, -3}}, grey)
        .box({{-6, 1, -6}, {-3, 4, -3}}, lamp);
}

SharedSnapshot WorldBuilder::build(double voxel_size) {
    scene::Snapshot world{.grids = scene::upright_grid(grid_.build(), voxel_size)};
    for (const Paint paint : {grey, red, green, blue, lamp, white_lamp}) {
        world.materials.push_back(material_of(paint));
    }
    return std::make_shared<const scene::Snapshot>(std::move(world));
}

const scene::VoxelGrid& first_grid(const scene::Snapshot& world) {
    static const scene::VoxelGrid none;
    return world.grids.empty() ? none : *world.grids.front().grid;
}

Shot courtyard_shot(const glm::ivec3& offset) {
    const SharedSnapshot world = WorldBuilder().at(offset).courtyard().build();
    const Camera camera = perspective({11.0, 6.5, 15.0}, {-1.0, 2.5, -1.0}, 48.0);
    const Sun sun{
        .direction = {0.7, 0.9, 0.3}, .irradiance = {3.0F, 2.7F, 2.2F}, .radius_degrees = 4.0};
    const Ground ground{.height = offset.y * default_voxel_size, .albedo = {0.4F, 0.3F, 0.2F}};
    return {world,
            {.width = 32,
             .height = 24,
             .camera = placed(camera, offset, default_voxel_size),
             .environment = {.sun = sun, .ground = ground}}};
}

Camera perspective(const glm::dvec3& eye, const glm::dvec3& look_at, double fov_degrees) {
    return {.eye = eye, .look_at = look_at, .fov_degrees = fov_degrees};
}

Camera orthographic(const glm::dvec3& eye, const glm::dvec3& look_at, double height) {
    return {.eye = eye,
            .look_at = look_at,
            .projection = Projection::orthographic,
            .orthographic_height = height};
}

Camera placed(Camera camera, const glm::ivec3& offset, double voxel_size) {
    camera.eye = (camera.eye + glm::dvec3(offset)) * voxel_size;
    camera.look_at = (camera.look_at + glm::dvec3(offset)) * voxel_size;
    camera.orthographic_height *= voxel_size;
    return camera;
}

Sky uniform_sky(const glm::vec3& radiance) {
    return {.model = SkyModel::uniform, .color = radiance};
}

} // namespace luxel::testing
