#include "window/window.hpp"

#include "console.hpp"
#include "luxel/error.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

namespace luxel::view {
namespace {

[[noreturn]] void fail_to_open() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw DeviceError(
        fmt::format("cannot open a window ({}); without a display, use `luxel render`",
                    cause != nullptr ? cause : "no cause given"));
}

Window& owner_of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

/// GLFW names keys by their place on a US keyboard.
int as_printed(int key) {
    const char* name = glfwGetKeyName(key, 0);
    const bool is_letter = name != nullptr && name[0] >= 'a' && name[0] <= 'z';
    return is_letter ? GLFW_KEY_A + (name[0] - 'a') : key;
}

/// Where a window has several pixels to a unit, as on Wayland, Dear ImGui scales by that itself.
float interface_scale(GLFWwindow* window) {
    float scale = 1.0F;
    int units = 0;
    int pixels = 0;
    glfwGetWindowContentScale(window, &scale, nullptr);
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return pixels > units ? scale * static_cast<float>(units) / static_cast<float>(pixels) : scale;
}

void set_up_interface(GLFWwindow* window) {
    constexpr float font_pixels = 13.0F;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    const float scale = interface_scale(window);
    ImFontConfig font;
    font.SizePixels = font_pixels * scale;
    ImGui::GetIO().Fonts->AddFontDefault(&font);
    ImGui::GetStyle().ScaleAllSizes(scale);
    ImGui_ImplGlfw_InitForVulkan(window, false);
}

} // namespace

Window::Window(const glm::uvec2& size) {
    if (glfwInit() == GLFW_FALSE) {
        fail_to_open();
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "Luxel", nullptr,
                               nullptr);
    if (window_ == nullptr) {
        fail_to_open();
    }
    set_up_interface(window_);
    listen();
}

Window::~Window() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::listen() {
    using Kind = Input::Kind;
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
        if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT) {
            owner_of(window).inputs_.push_back({Kind::key, key, action == GLFW_PRESS});
        }
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
            owner_of(window).inputs_.push_back({Kind::button, button, action == GLFW_PRESS});
        }
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned int letter) {
        owner_of(window).inputs_.push_back({Kind::letter, static_cast<int>(letter)});
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner_of(window).inputs_.push_back({.kind = Kind::cursor, .amount = {x, y}});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner_of(window).inputs_.push_back({.kind = Kind::wheel, .amount = {x, y}});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        owner_of(window).events_.dropped_files.assign(paths, paths + count);
    });
    glfwSetWindowCloseCallback(
        window_, [](GLFWwindow* window) { owner_of(window).events_.asks_to_close = true; });
}

glm::uvec2 Window::pixels() const {
    glm::ivec2 size{0};
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(window_, &size.x, &size.y);
    }
    return size.x > 0 && size.y > 0 ? glm::uvec2(size) : glm::uvec2(0);
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        glfwSetWindowTitle(window_, cli::printable(title).c_str());
    }
}

void Window::poll() {
    glfwPollEvents();
}

void Window::wait(double seconds) {
    glfwWaitEventsTimeout(seconds);
}

Events Window::begin_frame() {
    poll();
    ImGui_ImplGlfw_NewFrame();
    give_inputs();
    ImGui::NewFrame();
    // Keys that were typed before a close or a drop must not answer its question.
    return inputs_.empty() ? std::exchange(events_, {})
                           : Events{.chord = std::exchange(events_.chord, {})};
}

void Window::give_inputs() {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 cursor_before = cursor_;
    for (bool has_changed = false; !has_changed && !inputs_.empty(); inputs_.pop_front()) {
        const Input& input = inputs_.front();
        if (input.kind == Input::Kind::button && cursor_ != cursor_before) {
            // The move belongs to the time before the press or the release.
            break;
        }
        switch (input.kind) {
        case Input::Kind::key:
            io.KeysDown[input.code] = input.is_down;
            events_.chord.key = input.is_down ? as_printed(input.code) : 0;
            has_changed = true;
            break;
        case Input::Kind::button:
            buttons_down_.at(input.code) = input.is_down;
            has_changed = true;
            break;
        case Input::Kind::letter:
            io.AddInputCharacter(input.code);
            break;
        case Input::Kind::cursor:
            cursor_ = input.amount;
            break;
        case Input::Kind::wheel:
            io.MouseWheel += input.amount.y;
            break;
        }
    }
    // The back end has polled the mouse, which may be ahead of the queue.
    io.MousePos = {cursor_.x, cursor_.y};
    std::ranges::copy(buttons_down_, io.MouseDown);
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    events_.chord.control = io.KeyCtrl;
    events_.chord.shift = io.KeyShift;
}

} // namespace luxel::view
