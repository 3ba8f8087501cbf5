#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <string>
#include <vector>

struct GLFWwindow;

namespace luxel::view {

/// A key that has gone down. Letters are as the keyboard's layout has them.
struct Chord {
    /// A GLFW_KEY, or 0 for none.
    int key = 0;
    bool control = false;
    bool shift = false;

    bool operator==(const Chord&) const = default;
};

/// What has come for one frame, beside the state of keys and mouse that Dear ImGui is given.
struct Events {
    Chord chord;
    std::vector<std::filesystem::path> dropped_files;
    bool asks_to_close = false;
};

/// The GLFW window, and Dear ImGui's context for it. There is one at a time.
class Window {
public:
    /// Throws a DeviceError if there is no display.
    explicit Window(const glm::uvec2& size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] GLFWwindow* handle() const { return window_; }
    /// Zero while it is minimised.
    [[nodiscard]] glm::uvec2 pixels() const;
    void set_title(const std::string& title);

    static void poll();
    /// Returns at the next event, or after so long.
    static void wait(double seconds);
    /// Starts a frame of Dear ImGui. A frame gets one change of a key or button, so that no click
    /// is lost or misplaced however slow the frames are.
    [[nodiscard]] Events begin_frame();
    [[nodiscard]] bool has_input_waiting() const { return !inputs_.empty(); }

private:
    struct Input {
        enum class Kind : std::uint8_t { key, button, letter, cursor, wheel };
        Kind kind = Kind::key;
        int code = 0;
        bool is_down = false;
        glm::vec2 amount{0.0F};
    };

    void listen();
    void give_inputs();

    GLFWwindow* window_ = nullptr;
    std::string title_;
    std::deque<Input> inputs_;
    Events events_;
    glm::vec2 cursor_{0.0F};
    std::array<bool, 3> buttons_down_{};
};

} // namespace luxel::view
