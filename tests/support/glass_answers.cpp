#include "oracle/optics.hpp"
#include "support/formulas.hpp"
#include "support/known_answers.hpp"
#include "support/scene_builder.hpp"

#include <glm/exponential.hpp>

namespace luxel::testing {
namespace {

using Answers = std::vector<KnownAnswer>;
using namespace formulas;

constexpr float glass_ior = 1.5F;
constexpr float water_ior = 1.33F;
constexpr glm::vec3 tint{0.9F, 0.7F, 0.5F};
constexpr glm::vec3 absorption{0.5F, 2.0F, 4.0F};

/// The share that crosses a boundary head-on.
double passing(double first_ior, double second_ior) {
    return 4.0 * first_ior * second_ior / std::pow(first_ior + second_ior, 2.0);
}

scene::Material absorbing(scene::Material material) {
    material.absorption = absorption;
    return material;
}

glm::dvec3 beer(double metres) {
    return glm::exp(-glm::dvec3(absorption) * metres);
}

/// Level sheets of voxels, each 0.2 m thick, from 1 m upwards.
SceneBuilder voxel_layers(std::initializer_list<scene::Material> layers) {
    SceneBuilder builder;
    WorldBuilder cells;
    int height = 10;
    for (const scene::Material& layer : layers) {
        cells.box({{-20, height, -20}, {20, height + 2, 20}}, builder.add(layer));
        height += 2;
    }
    return builder.grid(cells);
}

/// One such layer as a closed mesh.
SceneBuilder mesh_slab(const scene::Material& material) {
    SceneBuilder builder;
    return builder.mesh({cube(1, builder.add(material))}, {pose({0.3, 1.1, 0.0}, {2.0, 0.1, 2.0})});
}

SceneBuilder thin_sheet(scene::Material material) {
    SceneBuilder builder;
    material.thin = true;
    return builder.mesh({level_square(1.0F, 2.0F, builder.add(material))});
}

/// Looks down through `layers` at a lamp. A bounce limit of the number of boundaries leaves only
/// the light that goes straight through.
void add_views_through(Answers& answers) {
    const auto add = [&](const char* name, SceneBuilder layers, std::uint32_t bounces,
                         const glm::dvec3& share, double eye_height = 3.0) {
        const scene::MaterialId backdrop =
            layers.add({.base_color = black, .emission = sky_radiance});
        layers.mesh({level_square(0.0F, 1.0F, backdrop)});
        Shot shot = in_the_dark(layers.build(), from_above(eye_height));
        shot.settings.bounces = bounces;
        answers.push_back({name, shot, flat(share * glm::dvec3(sky_radiance)), 64, 4});
    };
    const double face = passing(1.0, glass_ior);
    const glm::dvec3 tinted_face = face * glm::dvec3(tint);
    const scene::Material tinted = glass(glass_ior, tint);
    add("touching_glass_voxels_have_no_inner_faces", voxel_layers({tinted, tinted, tinted}), 2,
        tinted_face * tinted_face);

    const SceneBuilder wet = voxel_layers({glass(water_ior), glass(glass_ior)});
    add("glass_against_water_refracts_once", wet, 3,
        glm::dvec3(face * passing(glass_ior, water_ior) * passing(water_ior, 1.0)));
    add("each_refraction_is_a_bounce", wet, 2, black);
    add("radiance_is_denser_under_water", voxel_layers({glass(water_ior)}), 1,
        glm::dvec3(passing(water_ior, 1.0) * water_ior * water_ior), 1.1);

    const scene::Material dark = absorbing(glass(glass_ior));
    add("beers_law_in_voxels", voxel_layers({dark, glass(glass_ior), dark}), 2,
        face * face * beer(0.4));
    add("beers_law_in_a_mesh", mesh_slab(dark), 2, face * face * beer(0.2));
    add("beers_law_from_an_eye_inside", voxel_layers({absorbing(glass(1.0F))}), 0, beer(0.15),
        1.15);
    SceneBuilder tank;
    tank.mesh({cube(1, tank.add(dark))}, {pose({0.3, 0.0, 0.0}, {-2.0, 2.0, 2.0})});
    add("beers_law_from_an_eye_in_a_mesh", tank, 0, beer(1.15), 1.15);
    SceneBuilder pool;
    pool.mesh({level_square(2.0F, 3.0F, pool.add(absorbing(glass(water_ior))))});
    add("beers_law_from_an_eye_under_an_open_surface", pool, 0, beer(1.15), 1.15);
    add("a_slab_with_every_inner_reflection", mesh_slab(glass(glass_ior)), 64,
        glm::dvec3(face / (2.0 - face)));
    add("thin_glass_is_one_boundary", thin_sheet(tinted), 1, tinted_face);

    scene::Material cloud = glass(1.0F, tint);
    cloud.scattering = absorption;
    add("a_cloud_dims_what_is_behind_it", voxel_layers({cloud}), 0, beer(0.2));
}

void add_furnaces(Answers& answers) {
    const auto add = [&](const char* name, const SceneBuilder& builder) {
        Shot shot =
            in_the_dark(builder.build(), perspective({1.3, 1.1, 2.0}, {0.0, 0.0, 0.0}, 35.0));
        shot.settings.environment.sky = uniform_sky(sky_radiance);
        shot.settings.bounces = max_bounces;
        shot.settings.roulette = false;
        answers.push_back({name, shot, flat(sky_radiance), 32, 4});
    };
    SceneBuilder clear;
    const scene::MaterialId solid = clear.add(glass(glass_ior));
    scene::Material sheet = glass(glass_ior);
    sheet.thin = true;
    clear
        .grid(WorldBuilder()
                  .box({{-5, -4, -3}, {0, 3, 3}}, solid)
                  .box({{-4, -3, -2}, {-1, 3, 2}}, clear.add(glass(water_ior))))
        .mesh({cube(1, solid)}, {pose({0.4, 0.0, 0.0}, glm::dvec3(0.2), 30.0)})
        .mesh({level_square(0.5F, 0.5F, clear.add(sheet))});
    add("clear_glass_in_the_furnace", clear);

    SceneBuilder misty;
    scene::Material cloud = glass(1.0F);
    cloud.scattering = glm::vec3(5.0F);
    cloud.anisotropy = 0.5F;
    add("cloud_in_the_furnace",
        misty.grid(WorldBuilder().box({glm::ivec3(-4), glm::ivec3(4)}, misty.add(cloud))));
}

} // namespace

std::vector<KnownAnswer> glass_answers() {
    Answers answers;
    add_views_through(answers);
    add_furnaces(answers);
    return answers;
}

std::vector<KnownAnswer> pane_answers() {
    Answers answers;
    // The floor is so small that none of its own light comes back to it.
    const auto add = [&](const char* name, SceneBuilder pane, const Sun& sun, std::uint32_t bounces,
                         const glm::dvec3& share, GlassShadows shadows = GlassShadows::exact) {
        pane.mesh({level_square(0.0F, 0.005F, grey)});
        Shot shot = in_the_dark(pane.build(), from_above(0.5, 0.008));
        shot.settings.environment.sun = sun;
        shot.settings.bounces = bounces;
        shot.settings.glass_shadows = shadows;
        answers.push_back(
            {name, shot, flat(share * sunlit(material_of(grey).base_color, sun)), 64, 4});
    };
    const Sun hard{{0.8, 0.6, 0.0}, sun_irradiance};
    const glm::dvec3 face = (1.0 - oracle::reflectance(0.6, glass_ior)) * glm::dvec3(tint);
    const double inner_cosine = std::sqrt(1.0 - std::pow(0.8 / glass_ior, 2.0));
    const scene::Material tinted = glass(glass_ior, tint);
    add("hard_sun_through_thin_glass", thin_sheet(tinted), hard, 2, face);
    add("thin_glass_costs_a_bounce", thin_sheet(tinted), hard, 1, black);
    add("hard_sun_through_a_voxel_pane", voxel_layers({absorbing(tinted)}), hard, 3,
        face * face * beer(0.2 / inner_cosine));
    add("a_voxel_pane_costs_two_bounces", voxel_layers({tinted}), hard, 2, black);

    // Paths find this sun by chance too. So near to head-on, Fresnel's term is all but constant.
    const glm::dvec3 head_on = passing(1.0, glass_ior) * glm::dvec3(tint);
    const Sun soft{{0.0, 1.0, 0.0}, sun_irradiance, 3.0};
    add("straight_shadows_count_once_through_a_mesh", mesh_slab(tinted), soft, 3, head_on * head_on,
        GlassShadows::straight);
    add("straight_shadows_count_once_through_voxels", voxel_layers({tinted}), soft, 3,
        head_on * head_on, GlassShadows::straight);
    add("straight_shadows_count_once_through_thin_glass", thin_sheet(tinted), soft, 2, head_on,
        GlassShadows::straight);
    return answers;
}

} // namespace luxel::testing
