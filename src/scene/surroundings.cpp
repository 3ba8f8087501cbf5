#include "scene/surroundings.hpp"

#include "core/first_set.hpp"
#include "scene/daylight.hpp"
#include "scene/facade.hpp"

#include <glm/mat3x3.hpp>

#include <algorithm>

namespace luxel::scene {
namespace {

constexpr glm::vec3 default_ground_albedo{0.30F, 0.29F, 0.27F};
constexpr Sun no_sun{.irradiance = glm::vec3(0.0F)};

bool has_own_light(const Snapshot& snapshot) {
    return !snapshot.lights.empty() ||
           std::ranges::any_of(snapshot.materials, [](const Material& material) {
               return material.emission != glm::vec3(0.0F);
           });
}

/// The default sun suits a front towards +Z, and turns with any other.
Sun sun_on(const glm::dvec3& front) {
    constexpr glm::dvec3 up{0.0, 1.0, 0.0};
    const glm::dmat3 world_from_facade(glm::cross(up, front), up, front);
    return daylight_sun(world_from_facade * default_daylight().sun.value().direction);
}

Surroundings defaults_for(const Snapshot& snapshot, const Surroundings& asked) {
    const Facade facade = find_facade(snapshot).value_or(Facade{});
    if (facade.kind == Facade::Kind::room && has_own_light(snapshot)) {
        return {.sun = no_sun,
                .sky = Sky{.model = SkyModel::uniform, .color = glm::vec3(0.0F)},
                .shows_ground = false};
    }
    const bool sun_is_replaced =
        !snapshot.lights.empty() || (asked.sky && asked.sky->model == SkyModel::image);
    return {.sun = sun_is_replaced ? no_sun : sun_on(facade.front),
            .sky = default_daylight().sky,
            .shows_ground = true};
}

} // namespace

Surroundings Surroundings::over(const Surroundings& weaker) const {
    return {.sun = first_set(sun, weaker.sun),
            .sky = first_set(sky, weaker.sky),
            .shows_ground = first_set(shows_ground, weaker.shows_ground),
            .ground_height = first_set(ground_height, weaker.ground_height),
            .ground_albedo = first_set(ground_albedo, weaker.ground_albedo)};
}

void surround(Snapshot& snapshot, const Surroundings& asked) {
    const Surroundings chosen = asked.over(defaults_for(snapshot, asked));
    snapshot.ground_albedo = chosen.ground_albedo.value_or(default_ground_albedo);
    snapshot.environment = {.sky = chosen.sky.value()};
    if (chosen.sun.value().irradiance != no_sun.irradiance) {
        snapshot.environment.sun = chosen.sun;
    }
    if (chosen.shows_ground.value()) {
        Ground& ground = snapshot.environment.ground.emplace(snapshot.ground());
        ground.height = chosen.ground_height.value_or(ground.height);
    }
}

} // namespace luxel::scene
