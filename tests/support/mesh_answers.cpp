#include "support/formulas.hpp"
#include "support/known_answers.hpp"
#include "support/scene_builder.hpp"

namespace luxel::testing {
namespace {

using Answers = std::vector<KnownAnswer>;
using scene::AlphaMode;
using scene::TextureSlot;
using namespace formulas;

/// In metres: so wide that next to no light passes around it.
constexpr float endless = 1000.0F;
constexpr Sun slanted_sun{{0.5, 0.8, -0.35}, sun_irradiance};

glm::vec3 floor_albedo() {
    return material_of(grey).base_color;
}

/// A floor seen from 1.5 m, with endless screens that face up at each of `heights`.
Shot floor_and_screens(SceneBuilder& builder, const scene::Material& screen,
                       std::initializer_list<float> heights) {
    builder.mesh({level_square(0.0F, 1.0F, grey)});
    for (const float height : heights) {
        builder.mesh({level_square(height, endless, builder.add(screen))});
    }
    return in_the_dark(builder.build(), from_above(1.5));
}

void add_screens(Answers& answers) {
    const auto add = [&](const char* name, AlphaMode mode, float alpha,
                         std::initializer_list<float> heights, double share) {
        SceneBuilder builder;
        Shot shot = floor_and_screens(
            builder, {.base_color = black, .alpha_mode = mode, .alpha = alpha}, heights);
        shot.settings.environment = {.sun = slanted_sun, .sky = uniform_sky(sky_radiance)};
        const glm::dvec3 open =
            sunlit(floor_albedo(), slanted_sun) + glm::dvec3(floor_albedo() * sky_radiance);
        answers.push_back({name, shot, flat(share * open), 64, 4});
    };
    add("masked_out_triangles_neither_show_nor_shadow", AlphaMode::mask, 0.4F, {1.0F, 2.0F}, 1.0);
    add("blend_shadows_in_proportion", AlphaMode::blend, 0.3F, {2.0F}, 0.7);
    add("blend_layers_shadow_independently", AlphaMode::blend, 0.3F, {2.0F, 3.0F}, 0.7 * 0.7);
    add("blend_hides_and_shadows", AlphaMode::blend, 0.3F, {1.0F}, 0.7 * 0.7);
}

KnownAnswer shadow_of_a_cut_out() {
    SceneBuilder builder;
    scene::TextureUse left_half =
        builder.texture(2, [](int x, int) { return glm::ivec4(255, 255, 255, x == 0 ? 255 : 0); });
    left_half.nearest = true;
    const scene::MaterialId screen = builder.add(
        {.alpha_mode = AlphaMode::mask, .textures = {{TextureSlot::base_color, left_half}}});
    builder.mesh({level_square(0.0F, 1.0F, grey), level_square(2.0F, 1.0F, screen)});
    Shot shot = in_the_dark(builder.build(), from_above(1.5, 1.0));
    // The shadow's edge falls in the middle of a pixel.
    const Sun sun{{-0.0625, 2.0, 0.0}, sun_irradiance};
    shot.settings.environment.sun = sun;
    shot.settings.bounces = 1;
    return {"shadow_of_a_cut_out", shot, picture([&](double x, double) {
                return sunlit(floor_albedo(), sun) * std::clamp(x - 3.5, 0.0, 1.0);
            }),
            33};
}

void add_sides(Answers& answers) {
    const auto add = [&](const char* name, const scene::Material& screen, const Camera& camera,
                         const glm::dvec3& radiance) {
        SceneBuilder builder;
        Shot shot = floor_and_screens(builder, screen, {2.0F});
        shot.settings.camera = camera;
        shot.settings.environment.sky = uniform_sky(sky_radiance);
        if (camera.look_at.y < camera.eye.y) {
            shot.settings.environment = {.sun = Sun{}, .sky = uniform_sky(black)};
        }
        answers.push_back({name, shot, flat(radiance), 32, 4});
    };
    const Camera upwards = perspective({0.0, 1.0, 0.0}, {0.1, 2.0, 0.2}, 40.0);
    scene::Material glow{.base_color = black, .emission = {3.0F, 2.0F, 1.0F}};
    add("the_camera_sees_through_a_back", glow, upwards, sky_radiance);
    add("a_back_shadows_and_emits_nothing", glow, from_above(1.5), black);
    glow.double_sided = true;
    add("a_double_sided_back_shows", glow, upwards, glow.emission);
    const glm::vec3 paint{0.2F, 0.4F, 0.6F};
    add("unlit_shows_its_colour", {.base_color = paint, .unlit = true}, from_above(3.0), paint);
}

void add_closed_boxes(Answers& answers) {
    const glm::dmat4 tilted = pose({0.0, 0.0, 0.0}, {1.0, 0.7, 1.3}, 25.0);
    const Camera inside = perspective({0.1, 0.0, 0.2}, {1.0, 0.7, 0.6}, 110.0);
    const auto add_dark = [&](const std::string& name, SceneBuilder& builder) {
        Shot shot = in_the_dark(builder.build(), inside);
        shot.settings.environment = {.sun = slanted_sun, .sky = uniform_sky(sky_radiance)};
        shot.settings.roulette = false;
        answers.push_back({name, shot, flat(black), 64});
        answers.push_back(
            {name + "_10_km_away", moved(shot, ten_kilometres_in_metres), flat(black), 64});
    };
    SceneBuilder plain;
    add_dark("closed_box", plain.mesh({cube(3, plain.add({.double_sided = true}))}, {tilted}));
    SceneBuilder smooth;
    add_dark("closed_box_with_smooth_normals",
             smooth.mesh({rounded_cube(1, smooth.add({.double_sided = true}))}, {tilted}));
    SceneBuilder mapped;
    const scene::MaterialId bumpy = mapped.add(
        {.double_sided = true, .textures = {{TextureSlot::normal, mapped.steep_normal_map()}}});
    // Its twin makes it a true instance.
    add_dark("closed_box_with_a_steep_normal_map",
             mapped.mesh({rounded_cube(1, bumpy)}, {tilted, pose({9.0, 0.0, 0.0})}));

    SceneBuilder glowing;
    scene::Material wall = material_of(lamp);
    wall.double_sided = true;
    Shot room = in_the_dark(glowing.mesh({cube(2, glowing.add(wall))}, {tilted}).build(), inside);
    room.settings.bounces = 2;
    const glm::dvec3 albedo = wall.base_color;
    answers.push_back({"glowing_box", room,
                       flat(glm::dvec3(wall.emission) * (1.0 + albedo + (albedo * albedo))), 32,
                       4});
}

void add_furnaces(Answers& answers) {
    const auto add = [&](const char* name, SceneBuilder& builder, const scene::Primitive& shape) {
        builder.mesh({shape}, {pose({0.0, 0.0, 0.0}, {1.0, 0.8, 1.1}, 25.0)});
        Shot shot =
            in_the_dark(builder.build(), perspective({2.0, 1.5, 3.0}, {0.0, 0.0, 0.0}, 35.0));
        shot.settings.environment.sky = uniform_sky(sky_radiance);
        shot.settings.bounces = max_bounces;
        shot.settings.roulette = false;
        answers.push_back({name, shot, flat(sky_radiance)});
    };
    scene::Material white{.base_color = glm::vec3(1.0F)};
    SceneBuilder smooth;
    add("smooth_ball_in_the_furnace", smooth, ball(2, smooth.add(white)));
    SceneBuilder mapped;
    white.textures[TextureSlot::normal] = mapped.steep_normal_map();
    add("normal_mapped_ball_in_the_furnace", mapped, ball(2, mapped.add(white)));
}

void add_punctual_lights(Answers& answers) {
    using Kind = scene::PunctualLight::Kind;
    // The pixels are so small that the light is linear across each.
    constexpr double pixel = 1e-3;
    const auto add = [&](const char* name, const scene::PunctualLight& light,
                         const std::function<double(const glm::dvec3&)>& irradiance_share) {
        SceneBuilder builder;
        builder.mesh({level_square(0.0F, 1.0F, grey)}).light(light);
        const Image exact = picture([&](double x, double y) {
            const glm::dvec3 point = pixel * glm::dvec3(x - 3.5, 0.0, y - 3.5);
            return glm::dvec3(floor_albedo() * light.intensity) / std::numbers::pi *
                   irradiance_share(light.position - point);
        });
        answers.push_back(
            {name, in_the_dark(builder.build(), from_above(1.0, side * pixel)), exact});
    };
    const auto inverse_square = [](const glm::dvec3& to_light) {
        return to_light.y / std::pow(glm::length(to_light), 3.0);
    };
    scene::PunctualLight light{.position = {1.0, 2.0, 0.5}, .intensity = sun_irradiance};
    add("plane_under_a_point_light", light, inverse_square);
    light.range = 3.0;
    add("plane_within_a_lights_range", light, [&](const glm::dvec3& to_light) {
        return (1.0 - std::pow(glm::length(to_light) / 3.0, 4.0)) * inverse_square(to_light);
    });
    light.range = 2.2;
    add("plane_beyond_a_lights_range", light, [](const glm::dvec3&) { return 0.0; });
    light.range = 0.0;
    light.kind = Kind::spot;
    light.inner_angle = 0.2;
    light.outer_angle = 0.8;
    add("plane_in_a_spots_penumbra", light, [&](const glm::dvec3& to_light) {
        const double ramp =
            (glm::normalize(to_light).y - std::cos(0.8)) / (std::cos(0.2) - std::cos(0.8));
        return ramp * ramp * inverse_square(to_light);
    });
    light.outer_angle = 0.4;
    add("plane_outside_a_spot", light, [](const glm::dvec3&) { return 0.0; });
    light.kind = Kind::directional;
    light.direction = {0.6, -0.8, 0.0};
    add("plane_under_a_directional_light", light, [](const glm::dvec3&) { return 0.8; });
}

} // namespace

std::vector<KnownAnswer> mesh_answers() {
    Answers answers{shadow_of_a_cut_out()};
    add_screens(answers);
    add_sides(answers);
    add_closed_boxes(answers);
    add_furnaces(answers);
    add_punctual_lights(answers);
    return answers;
}

} // namespace luxel::testing
