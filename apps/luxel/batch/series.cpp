#include "batch/series.hpp"

#include "batch/digest.hpp"
#include "cameras.hpp"
#include "job.hpp"
#include "luxel/stills.hpp"
#include "names.hpp"
#include "playback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace luxel::cli {
namespace {

// Workers on unlike devices must agree, so a batch's defaults are the same on all.
constexpr std::uint32_t usual_samples = 256;

constexpr std::uint32_t most_surveyed_frames = 16;
constexpr std::uint32_t most_metered_pictures = 4;
constexpr double metered_pixels = 128.0 * 128.0;

/// The `step`th of `steps` numbers that go evenly from 0 to `count` - 1.
std::uint32_t spread(std::uint32_t step, std::uint32_t steps, std::uint32_t count) {
    return steps == 1 ? 0 : step * (count - 1) / (steps - 1);
}

RenderSettings for_metering(RenderSettings settings) {
    const double scale =
        std::min(1.0, std::sqrt(metered_pixels / settings.width / settings.height));
    settings.width = static_cast<std::uint32_t>(std::ceil(settings.width * scale));
    settings.height = static_cast<std::uint32_t>(std::ceil(settings.height * scale));
    return settings;
}

void turn(RenderSettings& settings, double degrees, bool turns_light) {
    Camera& camera = settings.camera;
    camera.eye = camera.look_at + turned(camera.eye - camera.look_at, degrees);
    camera.up = turned(camera.up, degrees);
    if (turns_light) {
        Environment& environment = settings.environment;
        if (environment.sun) {
            environment.sun->direction = turned(environment.sun->direction, degrees);
        }
        if (environment.sky.model == SkyModel::image) {
            environment.sky.rotation_degrees += degrees;
        }
    }
}

std::string fingerprint_of(const Shot& shot) {
    const PictureRequest& request = shot.request;
    Digest digest;
    digest.add(LUXEL_VERSION);
    digest.add(shot.setup.fingerprint);
    digest.add(fmt::format("{} spp, denoiser {}", shot.samples,
                           static_cast<int>(shot.setup.settings.denoiser)));
    for (const Aov aov : request.aovs) {
        digest.add(name_of(aov, aov_names));
    }
    if (image_format(request.file) == ImageFormat::png) {
        digest.add(name_of(request.tone_map, tone_map_names));
        digest.add(request.exposure ? fmt::format("{}", *request.exposure) : "");
    }
    if (shot.metering) {
        for (const Setup& metered : *shot.metering) {
            digest.add(metered.fingerprint);
        }
    }
    return digest.text();
}

} // namespace

Series::Series(BatchJob job, const Source& source)
    : job_(std::move(job)), animation_(job_, source),
      choices_(job_.options.choices.over(source.scene.choices())), files_(source.files),
      scene_bytes_(rough_bytes(source)) {
    Views& views = job_.views;
    if (views.has_all_frames) {
        views.frames = animation_.whole_length();
    }
    if (views.has_all_cameras) {
        for (std::size_t index = 0; index < source.scene.cameras().size(); ++index) {
            views.cameras.push_back(std::to_string(index));
        }
    }
    const std::uint64_t count = size();
    const Survey surveyed = is_sequence() ? survey() : Survey();
    const std::uint64_t length = count / std::max<std::size_t>(views.cameras.size(), 1);
    for (std::uint64_t first = 0; first < count; first += length) {
        const std::string camera = place_at(views, first).camera;
        sequences_.emplace(camera, plan(camera, source.scene, surveyed));
    }
}

bool Series::is_sequence() const {
    return job_.views.angles || job_.views.frames;
}

RenderOptions Series::options_for(const std::string& camera) const {
    RenderOptions options = job_.options;
    if (!camera.empty()) {
        options.camera.stored = camera;
    }
    return options;
}

Series::Survey Series::survey() const {
    const std::uint32_t angles = job_.views.angles.value_or(1);
    const std::uint32_t frames = job_.views.frames.value_or(1);
    const std::uint32_t steps = std::min(frames, most_surveyed_frames);
    const std::uint32_t metered = std::min(angles * frames, most_metered_pictures);
    Survey survey{.lowest_ground = std::numeric_limits<double>::infinity()};
    for (std::uint32_t step = 0; step < steps; ++step) {
        const std::uint32_t frame = spread(step, steps, frames);
        const Source source = animation_.source_at(frame);
        if (const Bounds bounds = source.scene.info().bounds; !bounds.empty()) {
            survey.bounds.include(bounds.min);
            survey.bounds.include(bounds.max);
            survey.lowest_ground = std::min(survey.lowest_ground, source.scene.ground().height);
        }
        for (std::uint32_t picture = 0; picture < metered; ++picture) {
            if (spread(picture, metered, steps) == step) {
                survey.metered.emplace_back(
                    Place{.angle = picture * angles / metered, .frame = frame}, source);
            }
        }
    }
    return survey;
}

Series::Sequence Series::plan(const std::string& camera, const Scene& scene,
                              const Survey& survey) const {
    const RenderOptions options = options_for(camera);
    Sequence sequence{.settings = resolve_settings(options, scene)};
    if (!is_sequence()) {
        return sequence;
    }
    RenderSettings& settings = sequence.settings;
    // A height that the scene chose stays.
    if (auto& ground = settings.environment.ground;
        ground && ground->height == scene.ground().height) {
        ground->height = std::min(ground->height, survey.lowest_ground);
    }
    if (is_framed(options.camera, scene) && !options.camera.look_at) {
        const double aspect = static_cast<double>(settings.width) / settings.height;
        settings.camera =
            fitted_to(survey.bounds, settings.camera, aspect, job_.views.angles.has_value());
        settings.camera.orthographic_height =
            options.camera.view_height.value_or(settings.camera.orthographic_height);
    }
    if (!choices_.exposure && image_format(output(0)) == ImageFormat::png) {
        Metering metering;
        for (auto [place, source] : survey.metered) {
            place.camera = camera;
            metering.push_back(setup_at(place, source, for_metering(settings)));
        }
        sequence.metering = std::make_shared<const Metering>(std::move(metering));
    }
    return sequence;
}

double Series::degrees_at(const Place& place) const {
    return 360.0 * place.angle / job_.views.angles.value_or(1);
}

Setup Series::setup_at(const Place& place, const Source& source,
                       const RenderSettings& planned) const {
    RenderSettings settings = planned;
    const RenderOptions options = options_for(place.camera);
    if (job_.views.frames && !is_framed(options.camera, source.scene)) {
        // A file's own camera may be animated.
        settings.camera = resolve_settings(options, source.scene).camera;
    }
    FollowedTracks(options).apply(source.scene.timeline(), animation_.time_of(place.frame),
                                  settings);
    if (place.angle != 0) {
        turn(settings, degrees_at(place), job_.views.turns_light);
    }
    // The scene is read once for all its pictures, not for each.
    static const Scene nothing = Scene::blank();
    return {.scene = source.scene,
            .settings = settings,
            .fingerprint = source.fingerprint + fingerprint(nothing, settings)};
}

std::filesystem::path Series::output(std::uint64_t index) const {
    return output_path(job_, place_at(job_.views, index));
}

std::vector<std::filesystem::path> Series::outputs_past_the_end() const {
    const Views& views = job_.views;
    std::vector<std::filesystem::path> outputs;
    for (const auto& [camera, sequence] : sequences_) {
        if (views.frames) {
            outputs.push_back(output_path(job_, {.camera = camera, .frame = *views.frames}));
        }
        if (views.angles) {
            outputs.push_back(output_path(job_, {.camera = camera, .angle = *views.angles}));
        }
    }
    return outputs;
}

Shot Series::shot(std::uint64_t index) const {
    const Place place = place_at(job_.views, index);
    const Sequence& sequence = sequences_.at(place.camera);
    const RenderSettings& settings = sequence.settings;
    Shot shot{.setup = setup_at(place, animation_.source_at(place.frame), settings),
              .samples =
                  choices_.samples.value_or(settings.noise ? most_adaptive_samples : usual_samples),
              .request = {.file = output(index),
                          .aovs = job_.options.aovs,
                          .exposure = choices_.exposure,
                          .tone_map = choices_.tone_map.value_or(DisplaySettings().tone_map),
                          .has_alpha = settings.background != Background::sky},
              .metering = sequence.metering,
              .has_large_scene = scene_bytes_ > large_scene_bytes,
              .scene_files = job_.options.scene.files,
              .job_file = job_.file,
              .degrees = job_.views.angles ? std::optional(degrees_at(place)) : std::nullopt,
              .frame = job_.views.frames ? std::optional(place.frame) : std::nullopt};
    shot.fingerprint = fingerprint_of(shot);
    return shot;
}

} // namespace luxel::cli
