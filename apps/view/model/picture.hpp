#pragma once

#include "luxel/renderer.hpp"
#include "luxel/stopwatch.hpp"
#include "luxel/vulkan.hpp"
#include "model/controls.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace luxel::view {

/// What the user wants to see.
struct Request {
    Scene scene;
    /// Differs between worlds that were loaded apart.
    std::uint64_t world = 0;
    Camera camera;
    bool is_cut = false;
    glm::uvec2 size{1};
    Controls controls;
    /// A place in the picture, from 0 to 1, whose surface is wanted.
    std::optional<glm::dvec2> pick;
    bool wants_screenshot = false;
};

/// The size of the picture for a window.
[[nodiscard]] inline glm::uvec2 scaled(const glm::uvec2& window_pixels, float scale) {
    return {glm::max(glm::round(glm::vec2(window_pixels) * scale), 1.0F)};
}

struct Status {
    Mode mode = Mode::realtime;
    Tracer tracer = Tracer::automatic;
    /// Or realtime's frames since anything moved.
    std::uint32_t samples = 0;
    /// Further steps add nothing to the same request.
    bool is_finished = false;
    /// Why the request cannot be shown; else empty.
    std::string failure;
    /// Device time of one frame, or of one sample in each pixel.
    std::map<std::string, double> pass_seconds;
    MemoryUsage memory;
};

struct Step {
    Status status;
    bool has_written_target = false;
    /// A picture to show that was made on the host.
    std::optional<DisplayImage> host_picture;
    /// If the request had none.
    std::optional<float> exposure;
    std::optional<PixelSurface> picked;
    std::optional<DisplayImage> screenshot;
};

/// Keeps one renderer in step with the requests, in realtime while they differ and in the reference
/// once they rest.
class Picture {
public:
    explicit Picture(Device device);

    /// Renders a frame, or samples for about as long. A request that is wrong or over the budget
    /// gives a Status::failure.
    [[nodiscard]] Step step(const Request& request, const vulkan::Target& target);

private:
    void advance(const Request& request, const vulkan::Target& target, Step& step);
    void follow(const Request& request, Mode mode);
    /// These two return whether there is a better picture to show.
    bool add_frame();
    bool add_samples(const Controls& controls);
    void show(const Request& request, const vulkan::Target& target, Step& step);

    Device device_;
    std::optional<Renderer> renderer_;
    /// What the renderer has taken.
    std::optional<RenderSettings> settings_;
    std::optional<Request> last_;
    Status status_;

    Stopwatch stillness_;
    std::uint32_t still_frames_ = 0;
    bool has_frame_queued_ = false;

    std::uint32_t samples_per_step_ = 1;
    std::uint32_t samples_to_show_ = 1;
    /// The screen has the renderer's picture, not one from before its last restart.
    bool is_shown_ = false;
    /// Realtime's last, for Display::difference.
    Image realtime_image_;
};

} // namespace luxel::view
