#include "walk.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace luxel::cli {
namespace {

constexpr double loop_seconds = 10.0;
constexpr int key_count = 16;
// The way stays within this cone of the view, and goes this share of its free length.
constexpr double cone_degrees = 8.0;
constexpr double share_walked = 0.7;
constexpr double sidestep = 0.02;

double free_distance(const Job& job) {
    RenderSettings settings = with_profile(job.settings, Mode::reference);
    settings.width = settings.height = 32;
    settings.camera.projection = Projection::perspective;
    settings.camera.fov_degrees = cone_degrees;
    Renderer renderer(job.device);
    renderer.set_scene(job.scene, settings);
    std::vector<float> depths = renderer.aov(Aov::depth).values;
    std::erase(depths, miss_depth);
    return depths.empty() ? glm::distance(settings.camera.eye, settings.camera.look_at)
                          : std::ranges::min(depths);
}

Timeline loop_into_view(const Job& job) {
    const Camera& start = job.settings.camera;
    const double length = share_walked * free_distance(job);
    const glm::dvec3 forward = glm::normalize(start.look_at - start.eye);
    const glm::dvec3 right = glm::cross(forward, glm::normalize(start.up));
    const double glance = std::tan(glm::radians(start.fov_degrees) / 2.0);
    Timeline::Tracks tracks{.loop = loop_seconds};
    for (int key = 0; key < key_count; ++key) {
        const double angle = 2.0 * std::numbers::pi * key / key_count;
        const double ahead = length * (1.0 - std::cos(angle)) / 2.0;
        Camera camera = start;
        camera.eye += ahead * (forward + (sidestep * std::sin(angle) * right));
        camera.look_at = camera.eye + (length * (forward + (glance * std::sin(angle) * right)));
        tracks.camera.push_back({loop_seconds * key / key_count, camera});
    }
    return Timeline(tracks);
}

} // namespace

Walk::Walk(const Job& job, const CameraOptions& options)
    : path_(job.scene.timeline().tracks().camera.empty() || options != CameraOptions()
                ? loop_into_view(job)
                : job.scene.timeline()) {}

std::uint32_t Walk::frames_in_loop() const {
    return static_cast<std::uint32_t>(std::clamp(path_.duration() * path_.frame_rate(), 1.0, 1e9));
}

Camera Walk::camera(std::uint32_t frame) const {
    return path_.camera_at(frame % frames_in_loop() / path_.frame_rate()).value_or(Camera());
}

Update Walk::step_to(std::uint32_t frame) const {
    const std::uint32_t place = frame % frames_in_loop();
    const bool jumps_back = place == 0 && path_.tracks().loop == 0.0 && path_.duration() > 0.0;
    const double time = place / path_.frame_rate();
    return {.camera = camera(frame),
            .is_cut = jumps_back || path_.cuts_between(time - (1.0 / path_.frame_rate()), time)};
}

} // namespace luxel::cli
