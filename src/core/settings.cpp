#include "luxel/settings.hpp"

#include "core/light_limits.hpp"
#include "core/require.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace luxel {
namespace {

// No pass over so many is long, and the shaders' indices into their buffers stay under 2^31.
constexpr std::uint32_t most_realtime_pixels = 8192 * 8192;

bool is_direction(const glm::dvec3& vector) {
    return std::isnormal(glm::length(vector));
}

bool is_length(double metres) {
    return std::isfinite(metres) && metres >= 0.0;
}

bool is_within(const glm::vec3& color, float most) {
    return glm::all(glm::greaterThanEqual(color, glm::vec3(0.0F))) &&
           glm::all(glm::lessThanEqual(color, glm::vec3(most)));
}

void validate(const Camera& camera) {
    require(is_direction(camera.look_at - camera.eye),
            "the camera's eye and the point that it looks at must be finite and differ");
    require(is_direction(camera.up), "the camera's up must be finite and not zero");
    if (camera.projection == Projection::perspective) {
        require(camera.fov_degrees > 0.0 && camera.fov_degrees < 180.0,
                "the field of view must lie between 0 and 180 degrees");
    } else {
        require(std::isnormal(camera.orthographic_height) && camera.orthographic_height > 0.0,
                "an orthographic camera's height must be finite and above zero");
    }
    require(is_length(camera.aperture_radius), "the aperture must be finite and not negative");
    require(is_length(camera.focus_distance), "the focus distance must be finite and not negative");
}

void validate(const Sky& sky) {
    require(is_within(sky.color, brightest_light), "the sky's colour must lie between 0 and 1e15");
    require(std::isfinite(sky.rotation_degrees), "the sky's rotation must be finite");
    if (sky.model != SkyModel::image) {
        return;
    }
    require(sky.image && sky.image->channels == 3 && sky.image->pixel_count() > 0 &&
                sky.image->values.size() == 3 * sky.image->pixel_count(),
            "the sky needs an image of three channels");
    const float factor = std::max({1.0F, sky.color.r, sky.color.g, sky.color.b});
    require(std::ranges::all_of(
                sky.image->values,
                [&](float value) { return value >= 0.0F && value * factor <= brightest_light; }),
            "the sky's image, times its intensity, must lie between 0 and 1e15");
}

void validate(const Environment& environment) {
    if (const auto& sun = environment.sun) {
        require(is_direction(sun->direction), "the sun's direction must be finite and not zero");
        require(is_within(sun->irradiance, brightest_light),
                "the sun's irradiance must lie between 0 and 1e15");
        require(sun->radius_degrees == 0.0 ||
                    (sun->radius_degrees >= smallest_sun_radius && sun->radius_degrees < 90.0),
                "the sun's radius must be 0, or from 0.001 to below 90 degrees");
    }
    validate(environment.sky);
    if (const auto& ground = environment.ground) {
        require(std::isfinite(ground->height), "the ground's height must be finite");
        require(is_within(ground->albedo, 1.0F), "the ground's albedo must lie between 0 and 1");
    }
}

void validate_for_stills(const RenderSettings& settings) {
    if (settings.mode == Mode::realtime) {
        require(settings.background == Background::sky,
                "a transparent background or a shadow catcher needs the reference mode");
        require(!settings.noise, "a noise target needs the reference mode");
        require(!settings.first_sample, "a range of samples needs the reference mode");
    }
    require(settings.background != Background::shadow_catcher || settings.environment.ground,
            "a shadow catcher needs the ground to be on");
    if (settings.noise) {
        require(*settings.noise >= static_cast<float>(least_noise) && *settings.noise <= 1.0F,
                fmt::format("the noise target must be from {} to 1", least_noise));
        require(!settings.first_sample,
                "a noise target cannot be shared among ranges of samples; give a fixed count");
    }
}

} // namespace

RenderSettings with_profile(RenderSettings settings, Mode mode) {
    const bool is_realtime = mode == Mode::realtime;
    settings.mode = mode;
    settings.bounces = is_realtime ? 2 : RenderSettings().bounces;
    settings.smooth_bounces = is_realtime ? 6 : 0;
    settings.glass_shadows = is_realtime ? GlassShadows::straight : GlassShadows::exact;
    settings.texture_filter = is_realtime ? TextureFilter::ray_cone : TextureFilter::none;
    settings.denoiser = is_realtime ? Denoiser::native : Denoiser::none;
    return settings;
}

void validate(const RenderSettings& settings) {
    require(std::min(settings.width, settings.height) >= 1 &&
                std::max(settings.width, settings.height) <= max_image_side,
            fmt::format("the picture's sides must be from 1 to {} pixels", max_image_side));
    require(settings.mode == Mode::reference ||
                settings.width * settings.height <= most_realtime_pixels,
            "a realtime picture holds at most as many pixels as 8192x8192; use the reference mode");
    require(std::max(settings.bounces, settings.smooth_bounces) <= max_bounces,
            fmt::format("bounces must be at most {}", max_bounces));
    require(settings.firefly_clamp.value_or(1.0F) > 0.0F &&
                settings.firefly_clamp.value_or(1.0F) <= brightest_light,
            "the firefly clamp must be above 0 and at most 1e15");
    require(settings.mode == Mode::reference || settings.denoiser != Denoiser::oidn,
            "the oidn denoiser needs the reference mode");
    require(settings.mode == Mode::realtime || settings.denoiser != Denoiser::host,
            "a host's denoiser needs the realtime mode");
    validate_for_stills(settings);
    validate(settings.camera);
    validate(settings.environment);
}

} // namespace luxel
