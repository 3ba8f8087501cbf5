#include "gpu/realtime_scenes.hpp"

#include "luxel/image_metrics.hpp"
#include "support/scene_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace luxel::testing {
namespace {

constexpr CellBox floor_cells{{-32, 0, -32}, {32, 1, 32}};

Shot above_floor(SharedSnapshot world) {
    const Sun sun{
        .direction = {0.8, 0.9, 0.2}, .irradiance = glm::vec3(3.0F), .radius_degrees = 0.5};
    return in_realtime({std::move(world),
                        {.camera = perspective({0.33, 2.6, 3.4}, {0.03, 0.3, 0.0}, 45.0),
                         .environment = {.sun = sun, .sky = uniform_sky(glm::vec3(0.4F))}}},
                       96, 64);
}

} // namespace

Shot in_realtime(Shot shot, std::uint32_t width, std::uint32_t height) {
    shot.settings = with_profile(shot.settings, Mode::realtime);
    shot.settings.width = width;
    shot.settings.height = height;
    shot.settings.materials = MaterialMode::diffuse;
    shot.settings.split_light = true;
    return shot;
}

Shot pillar_shot() {
    return above_floor(WorldBuilder().box(floor_cells, grey).box(pillar, red).build());
}

Shot on_floor(const scene::Primitive& mesh, const glm::dmat4& pose) {
    return above_floor(
        SceneBuilder().grid(WorldBuilder().box(floor_cells, grey)).mesh({mesh}, {pose}).build());
}

Shot cube_shot() {
    return on_floor(cube(2, red), pose({0.0, 0.5, 0.0}, glm::dvec3(0.4)));
}

Renderer renderer_of(const Shot& shot, const Device& device) {
    Renderer renderer(device, {.tracer = Tracer::compute});
    renderer.set_scene(Scene(shot.world), shot.settings);
    return renderer;
}

Image reference_picture(const Scene& scene, RenderSettings settings, std::uint32_t samples) {
    settings.mode = Mode::reference;
    settings.denoiser = Denoiser::none;
    settings.seed += 1000;
    Renderer renderer = renderer_of({scene.snapshot(), settings});
    renderer.render(samples);
    return renderer.image();
}

Ensemble frame_means(const Shot& shot, Aov which, std::uint32_t frames, const Device& device) {
    Renderer renderer = renderer_of(shot, device);
    return over_seeds(0, [&](std::uint32_t seed) {
        RenderSettings settings = shot.settings;
        settings.seed = seed;
        renderer.set_settings(settings);
        renderer.render(1);
        Image mean(settings.width, settings.height, 3);
        for (std::uint32_t frame = 0; frame < frames; ++frame) {
            renderer.render(1);
            std::ranges::transform(
                mean.values, renderer.aov(which).values, mean.values.begin(),
                [&](float sum, float value) { return sum + (value / static_cast<float>(frames)); });
        }
        return mean;
    });
}

double contrast_kept(const Image& image, const Image& reference) {
    return edge_contrast(image, reference, 1, [](std::size_t, std::size_t) { return true; })
        .value_or(0.0);
}

double ghost(const Shot& shot, const Update& change, const Device& device) {
    std::array<Image, 2> before;
    std::array<Image, 2> after;
    for (std::uint32_t pair = 0; pair < 2; ++pair) {
        RenderSettings settings = shot.settings;
        settings.seed = pair;
        before.at(pair) = reference_picture(Scene(shot.world), settings, 96);
        settings.environment = change.environment.value_or(settings.environment);
        after.at(pair) = reference_picture(change.scene.value_or(Scene(shot.world)), settings, 96);
    }
    Renderer renderer = renderer_of(shot, device);
    renderer.render(48);
    renderer.update(change);
    renderer.render(8);
    const Image shown = renderer.image();
    double left = 0.0;
    double whole = 0.0;
    for (std::size_t index = 0; index < shown.values.size(); ++index) {
        const double way_back = before[1].values[index] - after[1].values[index];
        left += (shown.values[index] - after[0].values[index]) * way_back;
        whole += (before[0].values[index] - after[0].values[index]) * way_back;
    }
    fmt::print("{:.1f}% of the change is left\n", 100.0 * left / whole);
    return left / whole;
}

void walk_to(Renderer& renderer, const RenderSettings& settings, int frames,
             const glm::dvec3& step) {
    for (int frame = frames - 1; frame >= 0; --frame) {
        renderer.update({.camera = shifted(settings.camera, -step * static_cast<double>(frame))});
        renderer.queue_frame();
    }
}

Camera shifted(Camera camera, const glm::dvec3& metres) {
    camera.eye += metres;
    camera.look_at += metres;
    return camera;
}

} // namespace luxel::testing
