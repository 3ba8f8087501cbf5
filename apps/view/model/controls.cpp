#include "model/controls.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <utility>

namespace luxel::view {
namespace {

constexpr double latitude = glm::radians(40.0);
constexpr double radians_per_hour = glm::radians(15.0);
constexpr std::uint32_t furnace_bounces = 256;
// Shows a radiance of 1 as a middle grey, in which both losses and gains stand out.
constexpr float furnace_exposure = -2.0F;

RenderChoices choices_for(Mode mode, const RenderChoices& asked, RenderChoices stored) {
    if (stored.mode.value_or(Mode::reference) != mode) {
        // These suit only the profile that they were stored for.
        stored.bounces = stored.smooth_bounces = stored.samples = std::nullopt;
        stored.denoiser.reset();
        stored.glass_shadows.reset();
        stored.texture_filter.reset();
    }
    RenderChoices choices = asked.over(stored);
    choices.mode = mode;
    if (mode == Mode::realtime && choices.denoiser == Denoiser::oidn) {
        choices.denoiser.reset();
    }
    if (choices.noise == cli::no_noise_target) {
        choices.noise.reset();
    }
    return choices;
}

glm::dvec3 noon() {
    return {0.0, std::cos(latitude), std::sin(latitude)};
}

} // namespace

Controls::Controls(const cli::RenderOptions& options, const Scene& scene, Environment surroundings)
    : realtime(choices_for(Mode::realtime, options.choices, scene.choices())),
      reference(choices_for(Mode::reference, options.choices, scene.choices())),
      environment(std::move(surroundings)), exposure(reference.exposure),
      tone_map(reference.tone_map.value_or(DisplaySettings().tone_map)), tracer(options.tracer) {
    if (options.choices.mode) {
        profile = options.choices.mode == Mode::realtime ? Profile::realtime : Profile::reference;
    }
    if (const std::filesystem::path* file = cli::sky_file(options.environment)) {
        sky_file = *file;
    }
}

Mode Controls::mode(bool is_still) const {
    if (display == Display::aov) {
        const bool wants_reference =
            profile == Profile::reference && is_in_profile(aov, Mode::reference);
        return wants_reference || !is_in_profile(aov, Mode::realtime) ? Mode::reference
                                                                      : Mode::realtime;
    }
    const bool refines = profile == Profile::refining || display == Display::difference;
    return (refines ? is_still : profile == Profile::reference) ? Mode::reference : Mode::realtime;
}

RenderChoices Controls::shown_choices(Mode mode) const {
    RenderChoices choices = mode == Mode::realtime ? realtime : reference;
    choices.exposure = exposure;
    choices.tone_map = tone_map;
    choices.background = Background::sky;
    choices.samples = samples();
    if (mode == Mode::realtime) {
        choices.samples.reset();
        choices.noise.reset();
    }
    if (display == Display::plain) {
        choices.materials = MaterialMode::diffuse;
        choices.bounces = 1;
    } else if (display == Display::furnace) {
        choices.materials = MaterialMode::white;
        choices.exposure = furnace_exposure;
        choices.bounces = mode == Mode::reference ? furnace_bounces : choices.bounces;
    }
    return choices;
}

Environment Controls::shown_environment() const {
    return display == Display::furnace ? Environment{.sky = {.model = SkyModel::uniform}}
                                       : environment;
}

glm::dvec3 sun_direction_at(double hour) {
    const double angle = (hour - 12.0) * radians_per_hour;
    return (noon() * std::cos(angle)) - glm::dvec3(std::sin(angle), 0.0, 0.0);
}

double hour_of(const glm::dvec3& direction) {
    return 12.0 + (std::atan2(-direction.x, glm::dot(direction, noon())) / radians_per_hour);
}

bool is_white(const Sun& sun) {
    // Daylight is black at night.
    return sun.irradiance == glm::vec3(sun.irradiance.r) &&
           sun.irradiance != daylight_sun(sun.direction).irradiance;
}

Sun moved(const Sun& sun, const glm::dvec3& direction) {
    return {.direction = direction,
            .irradiance = is_white(sun) ? sun.irradiance : daylight_sun(direction).irradiance,
            .radius_degrees = sun.radius_degrees};
}

} // namespace luxel::view
