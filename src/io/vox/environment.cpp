#include "io/vox/environment.hpp"

#include "io/error_context.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace luxel::io::vox {
namespace {

// The editor's default sun, 0.7, becomes 3.3 lux: close to the default daylight.
constexpr float lux_per_sun_intensity = 1.5F * std::numbers::pi_v<float>;
constexpr double sun_radius_degrees_per_area = 43.5 / 2.0;
constexpr float max_sun_area = 4.0F;
constexpr float max_intensity = 1e6F;

/// The settings of one type, or null. rLIT writes the type without rOBJ's underscore.
const Dict* find_settings(const File& file, std::string_view type) {
    const auto found = std::ranges::find_if(file.render_settings, [&](const Dict& settings) {
        return settings.text("_type") == type || settings.text("_type") == type.substr(1);
    });
    return found == file.render_settings.end() ? nullptr : &*found;
}

/// Intensity times colour, under rOBJ's keys or rLIT's.
glm::vec3 light_of(const Dict& light) {
    return light.clamped(light.has("_I") ? "_I" : "_i", 0.0F, max_intensity).value_or(0.7F) *
           light.color(light.has("_color") ? "_color" : "_k").value_or(glm::vec3(1.0F));
}

std::optional<Sun> sun_of(const File& file) {
    const Dict* stored = find_settings(file, "_inf");
    if (stored == nullptr) {
        return std::nullopt;
    }
    const glm::dvec2 angles = glm::radians(stored->vector<2>("_angle").value_or(glm::dvec2(50.0)));
    const double elevation = angles.x;
    const double azimuth = angles.y;
    return Sun{.direction = {-std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                             std::cos(azimuth) * std::cos(elevation)},
               .irradiance = lux_per_sun_intensity * light_of(*stored),
               .radius_degrees = sun_radius_degrees_per_area *
                                 stored->clamped("_area", 0.0F, max_sun_area).value_or(0.07F)};
}

std::optional<Sky> sky_of(const File& file) {
    constexpr double image_mode = 1.0;
    constexpr double atmosphere_mode = 2.0;
    const Dict* choice = find_settings(file, "_env");
    const double mode = choice == nullptr ? 0.0 : choice->number("_mode").value_or(0.0);
    if (mode == atmosphere_mode) {
        return Sky{.model = SkyModel::analytic};
    }
    if (mode == image_mode) {
        warn("it is lit by an image that it does not hold; a plain "
             "sky takes its place");
    }
    const Dict* uniform = find_settings(file, "_uni");
    if (uniform == nullptr) {
        return std::nullopt;
    }
    return Sky{.model = SkyModel::uniform, .color = light_of(*uniform)};
}

std::optional<glm::vec3> ground_albedo_of(const File& file) {
    if (const Dict* ground = find_settings(file, "_ground")) {
        return ground->color("_color");
    }
    for (const Dict& settings : file.render_settings) {
        if (const auto legacy_color = settings.color("_gd_color")) {
            return legacy_color;
        }
    }
    return std::nullopt;
}

std::optional<bool> shows_ground(const File& file) {
    const Dict* display = find_settings(file, "_setting");
    if (display == nullptr || !display->has("_ground")) {
        return std::nullopt;
    }
    return display->flag("_ground");
}

} // namespace

scene::Surroundings surroundings_of(const File& file) {
    return {.sun = sun_of(file),
            .sky = sky_of(file),
            .shows_ground = shows_ground(file),
            .ground_albedo = ground_albedo_of(file)};
}

} // namespace luxel::io::vox
