#include "render_options.hpp"

#include "luxel/error.hpp"
#include "luxel/sky_file.hpp"
#include "names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <utility>

namespace luxel::cli {
namespace {

Sky resolve_sky(const EnvironmentOptions& options, Sky sky) {
    if (const std::filesystem::path* file = sky_file(options)) {
        sky = read_sky(*file);
    } else if (options.sky) {
        sky = std::get<Sky>(*options.sky);
    }
    if (options.sky_rotation_degrees && sky.model != SkyModel::image) {
        throw InputError("--sky-rotation: the sky is no image; give one with --sky FILE");
    }
    sky.rotation_degrees = options.sky_rotation_degrees.value_or(sky.rotation_degrees);
    if (options.sky_intensity) {
        sky.color =
            *options.sky_intensity * (sky.model == SkyModel::uniform ? sky.color : glm::vec3(1.0F));
    }
    return sky;
}

std::optional<Sun> resolve_sun(const EnvironmentOptions& options, std::optional<Sun> sun) {
    if (options.no_sun) {
        return std::nullopt;
    }
    if (options.sun_direction) {
        sun = daylight_sun(*options.sun_direction);
    }
    if (!sun) {
        if (options.sun_irradiance || options.sun_radius_degrees) {
            throw InputError("the scene has no sun to adjust; add one with --sun x,y,z");
        }
        return std::nullopt;
    }
    if (options.sun_irradiance) {
        sun->irradiance = glm::vec3(*options.sun_irradiance);
    }
    sun->radius_degrees = options.sun_radius_degrees.value_or(sun->radius_degrees);
    return sun;
}

/// A cut-out has no ground, and a shadow catcher is one.
std::optional<bool> wants_ground(const RenderOptions& options, Background background) {
    if (options.environment.ground) {
        return options.environment.ground;
    }
    if (options.choices.background == Background::transparent) {
        return false;
    }
    return background == Background::shadow_catcher ? std::optional(true) : std::nullopt;
}

Environment resolve_environment(const EnvironmentOptions& options, const Scene& scene,
                                std::optional<bool> has_ground) {
    Environment environment = scene.environment();
    environment.sky = resolve_sky(options, environment.sky);
    // A photographed sky holds its own sun.
    if (options.sky && environment.sky.model == SkyModel::image && !scene.insists_on_sun()) {
        environment.sun.reset();
    }
    environment.sun = resolve_sun(options, environment.sun);
    if (has_ground) {
        environment.ground =
            *has_ground ? std::optional(environment.ground.value_or(scene.ground())) : std::nullopt;
    }
    return environment;
}

} // namespace

Scene load_scene(const SceneOptions& options) {
    return options.files.empty() ? Scene::street(options.load)
                                 : Scene::load(options.files, options.load);
}

LoadedScene load_listing_files(SceneOptions options) {
    std::vector<std::filesystem::path> files = options.files;
    std::mutex mutex;
    options.load.check_named_file = [&](const std::filesystem::path& file) {
        const std::scoped_lock lock(mutex);
        files.push_back(file);
    };
    Scene scene = load_scene(options);
    return {.scene = std::move(scene), .files = std::move(files)};
}

const std::filesystem::path* sky_file(const EnvironmentOptions& options) {
    return options.sky ? std::get_if<std::filesystem::path>(&*options.sky) : nullptr;
}

std::vector<std::filesystem::path> input_files(const RenderOptions& options) {
    std::vector<std::filesystem::path> files = options.scene.files;
    if (const std::filesystem::path* file = sky_file(options.environment)) {
        files.push_back(*file);
    }
    return files;
}

void check_consistency(const RenderOptions& options) {
    check_consistency(options.camera);
    const EnvironmentOptions& environment = options.environment;
    if (environment.no_sun && (environment.sun_irradiance || environment.sun_radius_degrees)) {
        throw InputError(
            "--sun none leaves nothing for --sun-irradiance or --sun-radius to adjust");
    }
}

RenderSettings resolve_settings(const RenderOptions& options, const Scene& scene) {
    RenderSettings settings = options.choices.over(scene.choices()).settings();
    if (settings.mode == Mode::realtime && options.choices.samples > 1U) {
        throw InputError("--spp: realtime traces one path a pixel in each frame; use --frames");
    }
    if (settings.mode == Mode::realtime && options.time_limit) {
        throw InputError("--time-limit: realtime renders a set number of frames; use --frames");
    }
    // A scene file's denoiser is for its own mode, which an option may have overridden.
    if (settings.mode != scene.choices().mode.value_or(Mode::reference)) {
        settings.denoiser =
            options.choices.denoiser.value_or(with_profile({}, settings.mode).denoiser);
    }
    if (settings.noise == no_noise_target) {
        settings.noise.reset();
    }
    for (const Aov aov : options.aovs) {
        if (!is_in_profile(aov, settings.mode)) {
            throw InputError(
                fmt::format("--aov {} needs --mode {}", name_of(aov, aov_names),
                            settings.mode == Mode::realtime ? "reference" : "realtime"));
        }
    }
    settings.split_light = std::ranges::any_of(options.aovs, is_light);
    const double aspect = static_cast<double>(settings.width) / settings.height;
    settings.camera = resolve_camera(options.camera, scene, aspect);
    settings.environment =
        resolve_environment(options.environment, scene, wants_ground(options, settings.background));
    validate(settings);
    check_installed(settings.denoiser);
    return settings;
}

} // namespace luxel::cli
