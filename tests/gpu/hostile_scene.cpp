#include "gpu/hostile_scene.hpp"

#include "support/scene_builder.hpp"

#include <algorithm>
#include <memory>

namespace luxel::testing {
namespace {

using scene::Material;

constexpr glm::vec3 black{0.0F};
constexpr glm::vec3 white{1.0F};
constexpr glm::dvec3 towards_sun{0.3, 1.0, -0.4};
constexpr glm::dvec3 on_mirror{1.6, 0.01, 0.0};
constexpr glm::dvec3 in_ink{-1.6, 0.3, 0.0};

Material with_roughness(Material material, float roughness) {
    material.roughness = roughness;
    return material;
}

Material with_interior(float ior, const glm::vec3& absorption, const glm::vec3& scattering,
                       float anisotropy) {
    Material material = glass(ior);
    material.absorption = absorption;
    material.scattering = scattering;
    material.anisotropy = anisotropy;
    return material;
}

std::vector<Material> extreme_materials(float gain) {
    constexpr float densest = scene::densest_interior;
    return {{.base_color = black},
            {.base_color = black, .metallic = 1, .roughness = 0},
            {.base_color = {1, 0, 1e-30F}, .metallic = 1, .roughness = 0.03F},
            {.base_color = white, .roughness = 0, .specular = 1, .ior = 1},
            {.roughness = 0.03F, .specular = 1, .ior = scene::highest_ior},
            {.specular = 1, .specular_color = {1e6F, 0, 1}},
            {.base_color = black, .clearcoat = 1, .sheen_color = white},
            {.base_color = black, .emission = gain * glm::vec3(20, 0, 1e-6F)},
            glass(1.0F),
            glass(1.5F, black),
            glass(scene::highest_ior),
            with_roughness(glass(1.0F), 1.0F),
            with_roughness(glass(1.0101F), 0.03F),
            with_roughness(glass(scene::highest_ior), 1.0F),
            with_interior(1.3F, {densest, 0, 0}, {0, densest, 1e-9F}, scene::most_anisotropy),
            with_interior(1.0F, black, {30, 0, 1}, -scene::most_anisotropy)};
}

/// Each material as voxels, as a ball and as a thin sheet.
void add_samples(SceneBuilder& builder, float gain) {
    WorldBuilder cells;
    cells.box({{-10, -1, -10}, {10, 0, 10}}, grey);
    int count = 0;
    for (Material material : extreme_materials(gain)) {
        const glm::ivec3 corner((5 * (count % 4)) - 10, 0, (5 * (count / 4)) - 10);
        const glm::vec3 centre = (0.1F * glm::vec3(corner)) + glm::vec3(0.35F, 0.14F, 0.35F);
        const scene::MaterialId solid = builder.add(material);
        material.thin = true;
        cells.box({corner, corner + 2}, solid);
        builder.mesh({ball(2, solid)}, {pose(centre, glm::dvec3(0.14))})
            .mesh({quad(centre + glm::vec3(-0.25F, 0, 0), {0.1F, 0, 0}, {0, 0.1F, -0.1F},
                        builder.add(material))});
        ++count;
    }
    builder.grid(cells);
}

void add_bad_triangles(SceneBuilder& builder, float gain) {
    using scene::TextureSlot;
    const scene::TextureUse no_direction = builder.texture(2, [](int x, int y) {
        return x == y ? glm::ivec4(128, 128, 128, 255) : glm::ivec4(0, 0, 0, 255);
    });
    const scene::MaterialId mapped =
        builder.add({.roughness = 0.2F,
                     .specular = 1,
                     .clearcoat = 1,
                     .normal_scale = 1e30F,
                     .clearcoat_normal_scale = 0,
                     .textures = {{TextureSlot::base_color, builder.random_texture(4)},
                                  {TextureSlot::normal, builder.steep_normal_map()},
                                  {TextureSlot::clearcoat_normal, no_direction}}});
    const scene::MaterialId glowing =
        builder.add({.emission = glm::vec3(gain), .double_sided = true});

    scene::Primitive wall = quad({0, 0.4F, -1.1F}, {0.3F, 0, 0}, {0, 0.4F, 0}, mapped);
    wall.normals = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}};
    for (const float uv_scale : {0.0F, 1.0F, 1e30F}) {
        scene::Primitive scaled = wall;
        for (glm::vec2& uv : scaled.uv_sets[0]) {
            uv *= uv_scale;
        }
        builder.mesh({scaled}, {pose({0.7 * (std::min(uv_scale, 2.0F) - 1.0), 0, 0})});
    }
    for (const float side : {0.0F, 1e-12F, 1e-8F}) {
        builder.mesh({quad(black, {side, 0, 0}, {0, side, 0}, glowing),
                      quad({0, 0.6F, 0}, {1, 0, 0}, {1, side, 0}, glowing)});
    }
    // Twice, so that it is an instance; and in the floor's own plane.
    builder.mesh({cube(1, glowing)}, {pose({0, 0, 1.2}, {0.3, 1e-9, -0.2}),
                                      pose({1.1, 0.3, 0}, {1e-9, 0.3, 0.3}, 20.0)});
}

void add_lights(SceneBuilder& builder, float gain) {
    using Kind = scene::PunctualLight::Kind;
    builder.light({.position = {0, 0, 0}, .intensity = gain * glm::vec3(0.01F)})
        .light({.position = in_ink, .intensity = gain * glm::vec3(0.01F, 0, 0)})
        .light({.position = {1, 1, 1}, .intensity = black})
        .light({Kind::spot, {0, 1, 0}, {0, -1, 0}, gain * white, 0.5, 0.5})
        .light({Kind::spot, {0, 1, 0}, {0, -1, 0}, gain * white, 0.0, 0.0})
        .light({.kind = Kind::directional, .direction = {1, 0, 0}, .intensity = gain * white});
}

/// Black but for one pole and one texel.
Sky speckled_sky(float gain) {
    Image image(8, 4, 3);
    image.at(0, 0, 1) = 1e-6F * gain;
    image.at(7, 1, 2) = 30.0F * gain;
    return {.model = SkyModel::image, .image = std::make_shared<Image>(image)};
}

} // namespace

Shot hostile_shot(Mode mode, float gain, SceneBuilder builder) {
    add_samples(builder, gain);
    add_bad_triangles(builder, gain);
    add_lights(builder, gain);
    const Material mirror{.base_color = white, .metallic = 1, .roughness = 0};
    builder.mesh({quad(on_mirror, {0.4F, 0, 0}, {0, 0, -0.4F}, builder.add(mirror))})
        .mesh({cube(1, builder.add(with_interior(1.3F, {0, 0, 50}, {0, 1e4F, 20}, 0)))},
              {pose(in_ink, glm::dvec3(0.3))});

    RenderSettings settings =
        with_profile({.width = 32,
                      .height = 24,
                      .camera = hostile_cameras().front(),
                      .environment = {.sun = Sun{towards_sun, gain * glm::vec3(5, 4, 0), 0.25},
                                      .sky = speckled_sky(gain),
                                      .ground = Ground{.height = -0.1, .albedo = {1, 0, 0.5F}}},
                      .split_light = true},
                     mode);
    settings.denoiser = Denoiser::native;
    return {builder.build(), settings};
}

std::vector<Camera> hostile_cameras() {
    const glm::dvec3 facing_suns_image = on_mirror + (towards_sun * glm::dvec3(-1, 1, -1));
    return {perspective({0.4, 2.0, 2.2}, {0, 0, 0}, 60.0),
            perspective({0, 1.5, 0}, {0, 0, 0}, 1e-6),
            perspective({0, 0.5, 0}, {0, 1, 0}, 179.9999),
            perspective({0, 1e-7, 2.0}, {0, 1e-7, 0}, 40.0),
            perspective({0, -0.0999999, 2.0}, {0, -0.0999999, 3.0}, 0.001),
            perspective(on_mirror, {0, 0.01, 0}, 90.0),
            perspective(in_ink, {0, 0, 0}, 90.0),
            perspective(facing_suns_image, on_mirror, 1.0)};
}

} // namespace luxel::testing
