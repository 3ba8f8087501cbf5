#include "viewer.hpp"

#include "interruption.hpp"
#include "job.hpp"
#include "luxel/error.hpp"
#include "program.hpp"
#include "user_folders.hpp"
#include "window/display_watch.hpp"
#include "window/panel.hpp"
#include "window/viewport.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

namespace luxel::view {
namespace {

constexpr float scale_on_a_cpu = 0.25F;
constexpr double longest_move_seconds = 0.25;
constexpr double rest_seconds = 0.25;
constexpr double loading_frame_seconds = 0.03;
/// A step that takes longer goes on behind the interface.
constexpr std::chrono::milliseconds patience{50};
/// One that takes this long is building a scene or compiling.
constexpr double overdue_seconds = 2.0;
constexpr double longest_wait_seconds = 0.5;
constexpr int frames_to_settle = 3;
constexpr float panel_width_in_lines = 23.0F;

} // namespace

Viewer::Viewer(ViewOptions options)
    : options_(std::move(options)), loading_(options_.render),
      window_(options_.render.choices.size.value()), screen_(window_, options_.render.device),
      backup_(cli::state_folder()),
      scale_(options_.scale.value_or(
          screen_.device().info().kind == DeviceKind::cpu ? scale_on_a_cpu : 1.0F)),
      picture_(screen_.device()) {
    if (cli::is_fallback(screen_.device(), options_.render.device)) {
        cli::announce_fallback(screen_.device());
    }
    for (const std::filesystem::path& file : backup_.abandoned()) {
        notices_.post(fmt::format("an earlier viewer left unsaved edits in {}. Open that, save it "
                                  "elsewhere, and then delete its folder",
                                  file.string()));
    }
}

void Viewer::run() {
    const cli::InterruptionGuard guard;
    const DisplayWatch watch([this] { rescue_edits(); });
    try {
        for (Stopwatch frame; !is_closed_;) {
            if (cli::is_interrupted()) {
                throw cli::Interrupted("interrupted");
            }
            show_frame(std::min(std::exchange(frame, {}).seconds(), longest_move_seconds));
            if (!window_.has_input_waiting() && has_nothing_to_show()) {
                Window::wait(loading_ ? loading_frame_seconds : rest_seconds);
                frame = since_presented_ = {};
            }
        }
    } catch (...) {
        rescue_edits();
        throw;
    }
    backup_.discard();
}

void Viewer::show_frame(double seconds) {
    lively_frames_ = std::max(lively_frames_ - 1, 0);
    const Events events = window_.begin_frame();
    if (events.chord.key != 0 || events.asks_to_close || ImGui::IsAnyMouseDown()) {
        lively_frames_ = frames_to_settle;
    }
    answer(events);
    // A key that answers a question is no command.
    const bool was_asking = loading_ || dialogs_.is_open();
    if (session_) {
        work(was_asking ? Chord() : events.chord, seconds);
        trying([&] { backup_.follow(*session_); });
    }
    if (loading_) {
        follow_loading(events.chord);
    } else {
        dialogs_.draw(session_ ? &*session_ : nullptr, events.chord);
    }
    notices_.draw();
    ImGui::Render();

    if (window_.has_input_waiting()) {
        // The interface catches up before anything is drawn.
        lively_frames_ = frames_to_settle;
    } else if (const glm::uvec2 pixels = window_.pixels(); pixels.x > 0) {
        const bool is_new = session_ && step_picture(pixels);
        if (screen_.present(pixels) && is_new) {
            presented_.add(std::exchange(since_presented_, {}).seconds());
        }
    }
    window_.set_title(title());
}

void Viewer::answer(const Events& events) {
    if (events.asks_to_close) {
        close();
    } else if (!events.dropped_files.empty() && session_ && !loading_) {
        trying([&] { open(events.dropped_files); });
    } else if (!events.dropped_files.empty()) {
        notices_.post("a scene is loading; drop that again once it is shown");
    }
}

void Viewer::follow_loading(const Chord& chord) {
    draw_modal("Loading", [&] {
        const Loading::Progress progress = loading_->progress();
        ImGui::ProgressBar(static_cast<float>(progress.share), {-1.0F, 0.0F},
                           progress.step.c_str());
        if (ImGui::Button("Cancel (Esc)") || chord.key == GLFW_KEY_ESCAPE) {
            loading_->cancel();
        }
    });
    try {
        std::optional<Session> loaded = loading_->take();
        if (!loaded) {
            return;
        }
        session_ = std::move(loaded);
        ++world_;
        status_.reset();
    } catch (const LoadCancelled&) {
        is_closed_ = !session_;
    } catch (const InputError& error) {
        if (!session_) {
            throw;
        }
        notices_.post(error.what());
    } catch (const std::bad_alloc&) {
        if (!session_) {
            throw;
        }
        notices_.post(std::string(cli::out_of_host_memory));
    }
    loading_.reset();
    lively_frames_ = frames_to_settle;
}

void Viewer::work(const Chord& chord, double seconds) {
    if (chord.key != 0 && !ImGui::GetIO().WantTextInput) {
        const auto command = std::ranges::find(commands_, chord, &Command::chord);
        if (command != commands_.end()) {
            trying(command->run);
        }
    }
    if (shows_panel_) {
        draw_menus();
        draw_panel();
    }
    trying([&] {
        const Camera before = session_->navigator.camera;
        if (const std::optional<glm::dvec2> place = work_in_viewport(*session_, seconds)) {
            pick_ = place;
        }
        if (session_->navigator.camera != before) {
            lively_frames_ = frames_to_settle;
        }
    });
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsAnyItemActive()) {
        session_->end_step();
    }
}

void Viewer::draw_panel() {
    const float top = ImGui::GetFrameHeight();
    const float width = panel_width_in_lines * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({0.0F, top});
    ImGui::SetNextWindowSizeConstraints(
        {width, 0.0F}, {width, std::max(ImGui::GetIO().DisplaySize.y - top, 1.0F)});
    ImGui::Begin("Panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushItemWidth(width * 0.55F);
    const bool has_samples =
        status_ && status_->mode == Mode::reference && status_->failure.empty();
    ImGui::TextWrapped(
        "%s",
        (activity() + (has_samples ? fmt::format(", {} spp", status_->samples) : "")).c_str());
    draw_camera_section(*session_);
    draw_brush_section(*session_);
    trying([&] { draw_material_section(*session_); });
    trying([&] { draw_instance_section(*session_); });
    draw_light_section(*session_);
    draw_render_section(session_->controls, screen_.device().info(), scale_);
    draw_statistics_section(status_.value_or(Status()), presented_);
    ImGui::PopItemWidth();
    ImGui::End();
}

/// Whether there is a new picture.
bool Viewer::step_picture(const glm::uvec2& pixels) {
    if (!step_.valid()) {
        Request request{.scene = session_->document.scene(),
                        .world = world_,
                        .camera = session_->navigator.camera,
                        .is_cut = std::exchange(session_->is_cut, false),
                        .size = scaled(pixels, scale_),
                        .controls = session_->controls,
                        .pick = std::exchange(pick_, std::nullopt),
                        .wants_screenshot = wants_screenshot_};
        vulkan::Target target = screen_.target(request.size);
        stepping_world_ = world_;
        stepping_ = {};
        step_ = std::async(std::launch::async, &Picture::step, &picture_, std::move(request),
                           std::move(target));
    }
    if (!wait_for_step()) {
        return false;
    }
    Step step = step_.get();
    const bool is_new = step.has_written_target || step.host_picture;
    if (stepping_world_ == world_) {
        take(std::move(step));
    }
    return is_new;
}

/// Redrawing an unchanged interface would take time from the step, most of all on a CPU.
bool Viewer::wait_for_step() {
    for (const Stopwatch waiting; step_.wait_for(patience) != std::future_status::ready;) {
        Window::poll();
        if (lively_frames_ > 0 || window_.has_input_waiting() ||
            waiting.seconds() > longest_wait_seconds) {
            return false;
        }
    }
    return true;
}

void Viewer::take(Step step) {
    if (step.host_picture) {
        screen_.show(*step.host_picture);
    } else if (step.has_written_target) {
        screen_.show_target();
    }
    if (step.exposure && !session_->controls.exposure) {
        session_->controls.exposure = step.exposure;
    }
    if (step.picked) {
        session_->pick(*step.picked);
    }
    if (step.screenshot) {
        wants_screenshot_ = false;
        trying([&] { save_screenshot(*step.screenshot); });
    }
    if (!step.status.failure.empty()) {
        wants_screenshot_ = false;
        notices_.post(step.status.failure);
    }
    if (!status_ || status_->is_finished != step.status.is_finished) {
        lively_frames_ = frames_to_settle;
    }
    status_ = std::move(step.status);
}

void Viewer::rescue_edits() {
    trying([&] {
        if (session_ && session_->document.has_unsaved_edits()) {
            const std::filesystem::path file = session_->document.rescue(session_->save_options());
            notices_.post("the unsaved edits are in " + file.string());
            // It is in TMPDIR then, which a restart may clear.
            if (file.has_parent_path()) {
                return;
            }
        }
        backup_.discard();
    });
}

bool Viewer::has_nothing_to_show() const {
    const bool is_finished =
        !step_.valid() && !wants_screenshot_ && (!status_ || status_->is_finished);
    return window_.pixels().x == 0 || (lively_frames_ == 0 && is_finished);
}

bool Viewer::is_step_overdue() const {
    return step_.valid() && stepping_.seconds() > overdue_seconds;
}

std::string Viewer::activity() const {
    if (loading_ || !status_ || is_step_overdue()) {
        return loading_ ? "loading" : "preparing";
    }
    if (!status_->failure.empty()) {
        return "not shown";
    }
    if (status_->mode == Mode::realtime) {
        return "realtime";
    }
    return status_->is_finished ? "reference" : "refining";
}

std::string Viewer::title() const {
    if (!session_) {
        return "loading - Luxel";
    }
    const Document& document = session_->document;
    return fmt::format("{}{} - {} - Luxel", document.name(),
                       document.has_unsaved_edits() ? "*" : "",
                       dialogs_.is_open() ? "asking" : activity());
}

} // namespace luxel::view
