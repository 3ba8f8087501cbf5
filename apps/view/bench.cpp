#include "bench.hpp"

#include "console.hpp"
#include "luxel/error.hpp"
#include "model/picture.hpp"
#include "model/presented_times.hpp"
#include "model/session.hpp"
#include "names.hpp"
#include "walk.hpp"
#include "window/screen.hpp"
#include "window/window.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <string>
#include <utility>

namespace luxel::view {
namespace {

constexpr std::uint32_t usual_frames = 600;

void print_report(const PresentedTimes& times, const Screen& screen, const Request& request,
                  const Status& status) {
    const auto at = [&](std::size_t percent) {
        return fmt::format("{:.2f} ms", times.percentile_ms(percent));
    };
    cli::print_table({
        {"device", screen.device().info().name},
        {"tracer", std::string(name_of(status.tracer, cli::tracer_names))},
        {"picture", fmt::format("{}x{}", request.size.x, request.size.y)},
        {"presentation", screen.present_mode()},
        {"frames", std::to_string(times.count())},
        {"peak memory", cli::format_bytes(status.memory.total.peak)},
        {"presented p50", at(50)},
        {"presented p95", at(95)},
        {"presented p99",
         fmt::format("{}, {} the target of {} ms", at(99), times.meets_target() ? "within" : "over",
                     PresentedTimes::target_ms)},
    });
    if (screen.present_mode() == "fifo") {
        cli::print_message("this display has no mailbox mode, so frames wait for its refresh");
    }
}

} // namespace

void bench(const ViewOptions& options) {
    const Session session = Session::open(options.render);
    Window window(options.render.choices.size.value());
    window.set_title(session.document.name() + " - bench - Luxel");
    Screen screen(window, options.render.device);
    Request request{.scene = session.document.scene(), .controls = session.controls};
    request.controls.profile = Profile::realtime;
    const cli::Walk walk({.scene = request.scene,
                          .settings = {.camera = session.navigator.camera},
                          .device = screen.device()},
                         options.render.camera);

    const std::uint32_t frames = options.render.choices.frames.value_or(usual_frames);
    // Clocks rise, and the history fills.
    const std::uint32_t warm_up = (frames / 10) + 1;
    Picture picture(screen.device());
    PresentedTimes times(frames);
    Status status;
    Stopwatch since_presented;
    for (std::uint32_t frame = 0; times.count() < frames; ++frame) {
        const bool is_closed = window.begin_frame().asks_to_close;
        ImGui::Render();
        const glm::uvec2 pixels = window.pixels();
        if (is_closed || pixels.x == 0) {
            throw InputError("the window was closed or minimised before the bench ended");
        }
        const Update move = walk.step_to(frame);
        request.camera = move.camera.value();
        request.is_cut = move.is_cut;
        request.size = scaled(pixels, options.scale.value_or(1.0F));
        const Step step = picture.step(request, screen.target(request.size));
        status = step.status;
        if (!status.failure.empty()) {
            throw DeviceError(status.failure);
        }
        request.controls.exposure = step.exposure ? step.exposure : request.controls.exposure;
        screen.show_target();
        if (screen.present(pixels)) {
            const double seconds = std::exchange(since_presented, {}).seconds();
            if (frame >= warm_up) {
                times.add(seconds);
            }
        }
    }
    print_report(times, screen, request, status);
}

} // namespace luxel::view
