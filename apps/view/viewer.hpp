#pragma once

#include "model/backup.hpp"
#include "model/picture.hpp"
#include "model/presented_times.hpp"
#include "model/session.hpp"
#include "options.hpp"
#include "window/file_dialogs.hpp"
#include "window/notices.hpp"
#include "window/screen.hpp"
#include "window/window.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

namespace luxel::view {

/// The program's loop. Loading and each step of the picture run on other threads, so the window
/// answers while a file is read or a shader compiles.
class Viewer {
public:
    explicit Viewer(ViewOptions options);

    /// Until the user closes the window. After a signal or a failure, unsaved edits go to a new
    /// file.
    void run();

private:
    /// Something that a menu and a key offer.
    struct Command {
        std::string menu;
        const char* label;
        const char* keys;
        Chord chord;
        std::function<void()> run;
    };

    void show_frame(double seconds);
    void answer(const Events& events);
    void follow_loading(const Chord& chord);
    void work(const Chord& chord, double seconds);
    void draw_panel();
    [[nodiscard]] bool step_picture(const glm::uvec2& pixels);
    [[nodiscard]] bool wait_for_step();
    void take(Step step);
    void rescue_edits();
    [[nodiscard]] bool has_nothing_to_show() const;
    [[nodiscard]] bool is_step_overdue() const;
    [[nodiscard]] std::string activity() const;
    [[nodiscard]] std::string title() const;

    // These are in commands.cpp.
    [[nodiscard]] std::vector<Command> commands();
    void draw_menus();
    void open(const std::vector<std::filesystem::path>& files);
    void close();
    void copy_as_command();
    void save_screenshot(const DisplayImage& picture);
    /// Posts the InputError or the lack of memory that `action` meets, if any.
    void trying(const std::function<void()>& action);

    ViewOptions options_;
    Notices notices_;
    std::optional<Loading> loading_;
    Window window_;
    Screen screen_;
    FileDialogs dialogs_{notices_};
    std::vector<Command> commands_ = commands();
    bool shows_panel_ = true;
    bool is_closed_ = false;
    /// Dear ImGui needs a few frames to settle after an event.
    int lively_frames_ = 0;

    std::optional<Session> session_;
    Backup backup_;
    std::uint64_t world_ = 0;
    float scale_;
    std::optional<glm::dvec2> pick_;
    bool wants_screenshot_ = false;

    Picture picture_;
    /// Of the picture of this world, once there is one.
    std::optional<Status> status_;
    PresentedTimes presented_{240};
    Stopwatch since_presented_;
    std::uint64_t stepping_world_ = 0;
    Stopwatch stepping_;
    /// Last, because it uses the others until it ends.
    std::future<Step> step_;
};

} // namespace luxel::view
