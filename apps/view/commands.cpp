#include "luxel/error.hpp"
#include "luxel/file_kind.hpp"
#include "luxel/image_file.hpp"
#include "luxel/output_file.hpp"
#include "model/command.hpp"
#include "names.hpp"
#include "program.hpp"
#include "spare_files.hpp"
#include "viewer.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cstdio>
#include <new>

namespace luxel::view {
namespace {

constexpr Chord control(int key, bool shift = false) {
    return {.key = key, .control = true, .shift = shift};
}

/// Through the displays, and then through each AOV.
void show_next_display(Controls& controls) {
    if (controls.display != Display::aov) {
        controls.display = static_cast<Display>(static_cast<int>(controls.display) + 1);
        return;
    }
    const auto* next = std::ranges::find(cli::aov_names, controls.aov, &Named<Aov>::value) + 1;
    if (next == cli::aov_names.end()) {
        controls.display = Display::picture;
        next = cli::aov_names.begin();
    }
    controls.aov = next->value;
}

void resize(Tool& tool, int sign) {
    tool.size = std::clamp(tool.size + (sign * std::max(tool.size / 4, 1)), 1, Tool::largest_size);
}

} // namespace

std::vector<Viewer::Command> Viewer::commands() {
    const auto gait = [this](Gait chosen) {
        return [=, this] { session_->navigator.gait = chosen; };
    };
    const auto action = [this](Action chosen) {
        return [=, this] { session_->tool.action = chosen; };
    };
    const auto ask_to_open = [this] {
        dialogs_.ask_for_file_to_open([this](const auto& file) { trying([&] { open({file}); }); });
    };
    const auto swap_brush = [this] {
        Brush& brush = session_->tool.brush;
        brush = brush == Brush::box ? Brush::sphere : Brush::box;
    };
    const auto go_home = [this] {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        session_->jump_to(session_->document.scene().default_camera(size.x / size.y));
    };
    return {
        {"File", "Open...", "Ctrl+O", control(GLFW_KEY_O), ask_to_open},
        {"File", "Save", "Ctrl+S", control(GLFW_KEY_S), [this] { dialogs_.save(*session_); }},
        {"File", "Save as...", "Ctrl+Shift+S", control(GLFW_KEY_S, true),
         [this] { dialogs_.save_as(*session_); }},
        {"File", "Screenshot", "F12", {GLFW_KEY_F12}, [this] { wants_screenshot_ = true; }},
        {"File", "Copy this view as a command", "Ctrl+C", control(GLFW_KEY_C),
         [this] { copy_as_command(); }},
        {"File", "Quit", "Ctrl+Q", control(GLFW_KEY_Q), [this] { close(); }},

        {"Edit", "Undo", "Ctrl+Z", control(GLFW_KEY_Z), [this] { session_->document.undo(); }},
        {"Edit", "Redo", "Ctrl+Shift+Z", control(GLFW_KEY_Z, true),
         [this] { session_->document.redo(); }},
        {"Edit", "Pick", "V", {GLFW_KEY_V}, action(Action::pick)},
        {"Edit", "Add", "B", {GLFW_KEY_B}, action(Action::add)},
        {"Edit", "Erase", "X", {GLFW_KEY_X}, action(Action::erase)},
        {"Edit", "Paint", "P", {GLFW_KEY_P}, action(Action::paint)},
        {"Edit", "Box or sphere", "O", {GLFW_KEY_O}, swap_brush},
        {"Edit",
         "Larger brush",
         "]",
         {GLFW_KEY_RIGHT_BRACKET},
         [this] { resize(session_->tool, 1); }},
        {"Edit",
         "Smaller brush",
         "[",
         {GLFW_KEY_LEFT_BRACKET},
         [this] { resize(session_->tool, -1); }},

        {"View", "Orbit", "1", {GLFW_KEY_1}, gait(Gait::orbit)},
        {"View", "Fly", "2", {GLFW_KEY_2}, gait(Gait::fly)},
        {"View", "Walk", "3", {GLFW_KEY_3}, gait(Gait::walk)},
        {"View", "The scene's own view", "Home", {GLFW_KEY_HOME}, go_home},
        {"View",
         "Hide or show the panel",
         "F1",
         {GLFW_KEY_F1},
         [this] { shows_panel_ = !shows_panel_; }},
        {"View",
         "Next debug view",
         "F2",
         {GLFW_KEY_F2},
         [this] { show_next_display(session_->controls); }},
        {"View",
         "Back to the picture",
         "F3",
         {GLFW_KEY_F3},
         [this] { session_->controls.display = Display::picture; }},
    };
}

void Viewer::draw_menus() {
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    for (const char* menu : {"File", "Edit", "View"}) {
        if (!ImGui::BeginMenu(menu)) {
            continue;
        }
        for (const Command& command : commands_) {
            if (command.menu == menu && ImGui::MenuItem(command.label, command.keys)) {
                trying(command.run);
            }
        }
        ImGui::EndMenu();
    }
    ImGui::TextDisabled("  Drag: turn   Middle drag: pan   Wheel: zoom   W A S D Q E: move");
    ImGui::EndMainMenuBar();
}

void Viewer::open(const std::vector<std::filesystem::path>& files) {
    if (files.size() == 1 && kind_of(files.front()) == FileKind::sky) {
        session_->use_sky_file(files.front());
        return;
    }
    dialogs_.before_leaving(&*session_, [this, files] {
        cli::RenderOptions& options = options_.render;
        // The command line's view, and its part and pose of a file, were for its own files.
        options.camera = {};
        LoadOptions& load = options.scene.load;
        load.gltf_scene.clear();
        load.frame.reset();
        load.time.reset();
        cli::RenderOptions for_files = options;
        for_files.scene.files = files;
        for_files.choices.size = glm::max(window_.pixels(), 1U);
        loading_.emplace(for_files);
    });
}

void Viewer::close() {
    loading_.reset();
    if (window_.pixels().x == 0) {
        // There may be a question to see.
        glfwRestoreWindow(window_.handle());
    }
    dialogs_.before_leaving(session_ ? &*session_ : nullptr, [this] { is_closed_ = true; });
}

void Viewer::copy_as_command() {
    const std::string command =
        render_command(render_arguments(session_->document.source(), options_.render.scene.load,
                                        session_->navigator.camera, session_->controls,
                                        glm::max(window_.pixels(), 1U)),
                       cli::unused_file("view.png"));
    ImGui::SetClipboardText(command.c_str());
    std::puts(command.c_str());
    std::fflush(stdout);
    notices_.post(session_->document.has_unsaved_edits()
                      ? "copied the command, which does not show your edits: save, and copy again"
                      : "copied the command");
}

void Viewer::save_screenshot(const DisplayImage& picture) {
    const std::filesystem::path file = cli::unused_file("screenshot.png");
    write_file(file, encode_png(picture));
    notices_.post("wrote " + file.string());
}

void Viewer::trying(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        notices_.post(error.what());
    } catch (const std::bad_alloc&) {
        notices_.post(std::string(cli::out_of_host_memory));
    }
}

} // namespace luxel::view
