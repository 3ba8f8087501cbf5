#include "gpu/glossy_scenes.hpp"

#include "support/scene_builder.hpp"

#include <array>

namespace luxel::testing {

Shot glossy_shot(const Camera& camera,
                 const std::function<void(WorldBuilder&, const Finishes&)>& furnish) {
    SceneBuilder builder;
    const Finishes finishes{
        .mirror = builder.add({.base_color = glm::vec3(0.9F), .metallic = 1.0F, .roughness = 0.0F}),
        .glass = builder.add(glass(1.5F, {0.95F, 1.0F, 0.9F})),
        .water = builder.add(glass(1.33F, {0.8F, 0.9F, 1.0F})),
        .brushed_metal =
            builder.add({.base_color = {0.9F, 0.7F, 0.4F}, .metallic = 1.0F, .roughness = 0.12F}),
        .plastic =
            builder.add({.base_color = {0.1F, 0.4F, 0.2F}, .roughness = 0.3F, .specular = 1.0F}),
        .lacquer =
            builder.add({.base_color = {0.3F, 0.05F, 0.05F}, .roughness = 0.0F, .specular = 1.0F})};

    WorldBuilder world;
    world.box({{-48, -8, -48}, {48, 0, 48}}, grey);
    constexpr int squares = 24;
    for (int square = 0; square < squares * squares; ++square) {
        const glm::ivec3 corner((4 * (square % squares)) - 48, 0, (4 * (square / squares)) - 48);
        world.box({corner, corner + glm::ivec3(4, 1, 4)},
                  (square + square / squares) % 2 == 0 ? grey : blue);
    }
    glm::ivec3 sealed(-40, -7, 40);
    for (const scene::MaterialId material :
         std::array<scene::MaterialId, 3>{lamp, finishes.mirror, finishes.glass}) {
        sealed.x += 4;
        world.box({sealed, sealed + 1}, material);
    }
    // A lamp shines only where it has air beside it.
    world.box({{-36, -6, 40}, {-35, -5, 41}}, scene::air);
    furnish(world, finishes);

    Shot shot = pillar_shot();
    shot.world = builder.grid(world).build();
    shot.settings.camera = camera;
    shot.settings.materials = MaterialMode::full;
    shot.settings.split_light = false;
    shot.settings.environment.sun.value().radius_degrees = 0.0;
    return shot;
}

Shot wall_shot(scene::MaterialId Finishes::* finish) {
    return glossy_shot(perspective({0.03, 1.9, 0.0}, {0.13, 1.1, -1.0}, 35.0),
                       [&](WorldBuilder& world, const Finishes& finishes) {
                           world.box({{-20, 1, -11}, {20, 20, -10}}, finishes.*finish);
                       });
}

Shot showroom_shot() {
    return glossy_shot(perspective({0.13, 1.5, 2.6}, {0.03, 0.4, 0.0}, 45.0),
                       [](WorldBuilder& world, const Finishes& finishes) {
                           world.box({{-16, 1, -11}, {-2, 14, -10}}, finishes.mirror)
                               .box({{2, 1, -2}, {14, 12, -1}}, finishes.glass)
                               .box({{-8, -2, 4}, {6, 1, 12}}, finishes.water)
                               .box({{-14, 1, -3}, {-9, 7, 2}}, finishes.brushed_metal)
                               .box({{5, 1, -9}, {10, 8, -5}}, finishes.plastic)
                               .box({{-6, 1, -5}, {-2, 6, -1}}, finishes.plastic)
                               .box({{9, 1, 3}, {13, 5, 8}}, finishes.lacquer)
                               .box({{0, 1, -8}, {2, 5, -6}}, lamp);
                       });
}

} // namespace luxel::testing
