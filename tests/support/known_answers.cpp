#include "support/known_answers.hpp"

#include "scene/daylight.hpp"
#include "support/formulas.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace luxel::testing {
namespace {

using Answers = std::vector<KnownAnswer>;
using std::numbers::pi;
using namespace formulas;

/// With no light. `camera` is in voxels from the cell `offset`.
Shot unlit(const SharedSnapshot& world, const Camera& camera,
           const glm::ivec3& offset = glm::ivec3(0)) {
    return in_the_dark(world, placed(camera, offset, default_voxel_size));
}

/// How much of the pixel that starts at `pixel` lies between `from` and `to`.
double coverage(double pixel, double from, double to) {
    return std::clamp(to - pixel, 0.0, 1.0) - std::clamp(from - pixel, 0.0, 1.0);
}

Camera indoors() {
    return perspective({0.3, 0.6, 0.9}, {-4.0, -3.0, -5.0}, 110.0);
}

Shot floor_from_above(const glm::ivec3& offset = glm::ivec3(0)) {
    return unlit(WorldBuilder().at(offset).box({{-12, -1, -12}, {12, 0, 12}}, grey).build(),
                 perspective({1.0, 9.0, 3.0}, {0.0, 0.0, 0.0}, 60.0), offset);
}

void add_furnaces(Answers& answers) {
    const auto add = [&](const char* name, Shot shot, std::uint32_t samples = 32) {
        shot.settings.environment.sky = uniform_sky(sky_radiance);
        shot.settings.materials = MaterialMode::white;
        shot.settings.bounces = max_bounces;
        answers.push_back({name, shot, flat(sky_radiance), samples});
    };
    const Camera outside = perspective({9.0, 6.0, 12.0}, {-1.0, 2.0, -1.0}, 50.0);
    Shot yard = unlit(WorldBuilder().courtyard().build(), outside);
    add("furnace", yard);
    yard.settings.roulette = false;
    yard.settings.environment.ground = Ground{};
    add("furnace_on_the_ground_without_roulette", yard);
    add("furnace_10_km_away",
        unlit(WorldBuilder().at(ten_kilometres).courtyard().build(), outside, ten_kilometres));

    // Paths take dozens of bounces to leave the shaft; too few reach the limit to show.
    Shot shaft = unlit(WorldBuilder()
                           .box({{-1, -1, -1}, {3, 16, 3}}, grey)
                           .box({{0, 0, 0}, {2, 16, 2}}, scene::air)
                           .build(),
                       perspective({1.0, 3.0, 1.0}, {1.2, 0.0, 0.9}, 60.0));
    shaft.settings.roulette = false;
    add("furnace_in_a_deep_shaft", shaft, 8);
}

void add_glowing_rooms(Answers& answers) {
    const glm::dvec3 albedo = material_of(lamp).base_color;
    const glm::dvec3 emission = material_of(lamp).emission;
    const auto add = [&](const std::string& name, const glm::ivec3& offset, std::uint32_t bounces,
                         bool roulette) {
        Shot shot = unlit(WorldBuilder().at(offset).room(lamp).build(), indoors(), offset);
        shot.settings.bounces = bounces;
        shot.settings.roulette = roulette;
        const glm::dvec3 lost = glm::pow(albedo, glm::dvec3(bounces + 1));
        answers.push_back({name, shot, flat(emission * (1.0 - lost) / (1.0 - albedo))});
    };
    for (const std::uint32_t bounces : {0U, 1U, 2U, 8U}) {
        add(fmt::format("glowing_room_at_{}_bounces", bounces), glm::ivec3(0), bounces, false);
    }
    add("glowing_room_with_roulette", glm::ivec3(0), 12, true);
    add("glowing_room_10_km_away", ten_kilometres, 8, false);

    // With albedo 1 the pixel counts its path's segments, so a loop that ends early shows.
    Shot lossless = unlit(WorldBuilder().room(white_lamp).build(), indoors());
    lossless.settings.bounces = max_bounces;
    lossless.settings.roulette = false;
    answers.push_back(
        {"lossless_room_at_the_bounce_limit", lossless, flat(glm::dvec3(max_bounces + 1)), 2});
}

void add_sunlit_planes(Answers& answers) {
    const auto add = [&](const char* name, Shot shot, const glm::vec3& albedo, double radius) {
        // The formula holds at any radius that keeps the disc above the horizon.
        const Sun sun{{0.5, 0.8, -0.35}, sun_irradiance, radius};
        shot.settings.environment.sun = sun;
        answers.push_back({name, shot, flat(sunlit(albedo, sun))});
    };
    const glm::vec3 albedo = material_of(grey).base_color;
    add("plane_under_a_hard_sun", floor_from_above(), albedo, 0.0);
    add("plane_under_a_tiny_sun", floor_from_above(), albedo, 0.01);
    add("plane_under_a_wide_sun", floor_from_above(), albedo, 40.0);
    add("sunlit_plane_10_km_away", floor_from_above(ten_kilometres), albedo, 0.0);

    Shot ground = unlit(WorldBuilder().build(), perspective({0, 20, 0}, {9, 0, 4}, 40.0));
    ground.settings.environment.ground = Ground{.height = -0.7, .albedo = {0.2F, 0.4F, 0.6F}};
    add("sunlit_ground", ground, ground.settings.environment.ground->albedo, 0.0);
}

KnownAnswer plane_under_the_analytic_sky() {
    Shot shot = floor_from_above();
    shot.settings.environment.sky = Sky{};
    // With the glow overhead, each term of 2 ∫ L(μ) μ dμ is a beta function.
    const scene::SkyGradient sky = scene::sky_gradient(shot.settings.environment);
    const glm::dvec3 mean =
        glm::dvec3(sky.zenith) + (glm::dvec3(sky.horizon - sky.zenith) * 2.0 * std::beta(2, 5)) +
        (glm::dvec3(sky.glow) * 2.0 * ((0.25 * std::beta(10, 1)) + (0.75 * std::beta(10, 5))));
    return {"plane_under_the_analytic_sky", shot,
            flat(glm::dvec3(material_of(grey).base_color) * mean), 32, 4};
}

/// Seen from above at ten voxels to a pixel, a wall just left of the picture shades 4.3 pixels.
KnownAnswer shadow(const char* name, const glm::ivec3& offset) {
    Shot shot = unlit(WorldBuilder()
                          .at(offset)
                          .box({{-2, 0, -1}, {-1, 44, 81}}, red)
                          .box({{-2, -1, -1}, {81, 0, 81}}, grey)
                          .build(),
                      orthographic({40, 50, 40}, {40, 0, 40}, 80.0), offset);
    const Sun sun{{-1.0, 1.0, 0.0}, sun_irradiance};
    shot.settings.environment.sun = sun;
    shot.settings.bounces = 1;
    return {name, shot, picture([&](double x, double) {
                return sunlit(material_of(grey).base_color, sun) * coverage(x, 4.3, side);
            })};
}

/// At ten voxels to a pixel, a lamp's edges cut through pixels.
KnownAnswer anti_aliased_edges() {
    const Shot shot = unlit(WorldBuilder().box({{17, 33, 0}, {53, 66, 1}}, lamp).build(),
                            orthographic({40, 40, 9}, {40, 40, 0}, 80.0));
    return {"anti_aliased_edges", shot, picture([](double x, double y) {
                return glm::dvec3(material_of(lamp).emission) * coverage(x, 1.7, 5.3) *
                       coverage(y, 1.4, 4.7);
            }),
            100};
}

void add_skies(Answers& answers) {
    Shot shot = unlit(WorldBuilder().build(), perspective({0, 0, 0}, {1, 2, 3}, 4.0));
    answers.push_back({"nothing_at_all", shot, flat(black)});
    shot.settings.environment.sky = uniform_sky(sky_radiance);
    answers.push_back({"empty_scene", shot, flat(sky_radiance)});
    shot.settings.environment.ground = Ground{.height = 1.0};
    answers.push_back({"eye_below_the_ground", shot, flat(sky_radiance)});
    shot.settings.environment.sun = Sun{{1, 2, 3}, sun_irradiance, 0.0};
    answers.push_back({"hard_sun_is_unseen", shot, flat(sky_radiance)});
    shot.settings.environment.sun->radius_degrees = 5.0;
    shot.settings.bounces = 0;
    const double disc = pi * std::pow(std::sin(glm::radians(5.0)), 2.0);
    answers.push_back({"sun_disc_adds_to_the_sky", shot,
                       flat(glm::dvec3(sky_radiance) + (glm::dvec3(sun_irradiance) / disc))});
}

void add_darkness(Answers& answers) {
    const auto add = [&](const std::string& name, Shot shot) {
        shot.settings.environment = {.sun = Sun{{1.0, 1.0, 1.0}, sun_irradiance},
                                     .sky = uniform_sky(sky_radiance)};
        shot.settings.roulette = false;
        answers.push_back({name, shot, flat(black), 128});
    };
    for (const glm::ivec3& offset : {glm::ivec3(0), ten_kilometres}) {
        const std::string where = offset == ten_kilometres ? "_10_km_away" : "";
        add("closed_room" + where,
            unlit(WorldBuilder().at(offset).room(grey).build(), indoors(), offset));
        add("closed_diamond" + where,
            unlit(WorldBuilder().at(offset).diamond().build(), indoors(), offset));
    }
    add("closed_room_10_km_from_its_twin",
        unlit(WorldBuilder().room(grey).at(ten_kilometres).room(grey).build(), indoors(),
              ten_kilometres));
    // A close-up of the point where the floor inside touches the sunlit floor outside.
    add("corner_of_a_closed_diamond_on_a_floor",
        unlit(WorldBuilder().diamond().box({{-8, -1, -8}, {9, 0, 9}}, grey).build(),
              orthographic({2.0, 2.0, 2.5}, {4.0, 0.0, 4.0}, 0.002)));
    add("eye_inside_a_lamp",
        unlit(WorldBuilder().box({{0, 0, 0}, {1, 1, 1}}, lamp).build(), indoors()));

    Shot shot = unlit(WorldBuilder().courtyard().build(), perspective({3, 4, 6}, {-4, 2, -4}, 60));
    shot.settings.materials = MaterialMode::diffuse;
    answers.push_back({"no_light", shot, flat(black)});
}

} // namespace

std::vector<KnownAnswer> known_answers() {
    Answers answers{plane_under_the_analytic_sky(), shadow("shadow", glm::ivec3(0)),
                    shadow("shadow_10_km_away", ten_kilometres), anti_aliased_edges()};
    add_furnaces(answers);
    add_glowing_rooms(answers);
    add_sunlit_planes(answers);
    add_skies(answers);
    add_darkness(answers);
    return answers;
}

} // namespace luxel::testing
