#include "view/desktop.hpp"

#include "luxel/stopwatch.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <fmt/core.h>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>

namespace luxel::testing {
namespace {

constexpr const char* manager_settings = R"(<?xml version="1.0"?>
<JWM>
  <Group><Option>noborder</Option><Option>notitle</Option></Group>
  <Key mask="A" key="F4">close</Key>
</JWM>
)";

using Connection = std::unique_ptr<Display, int (*)(Display*)>;

Connection connect(const std::string& display) {
    Connection connection(XOpenDisplay(display.c_str()), XCloseDisplay);
    if (!connection) {
        throw std::runtime_error("cannot open the display " + display);
    }
    return connection;
}

} // namespace

void wait_until(const std::string& what, const std::function<bool()>& condition) {
    constexpr double hung_seconds = 240.0;
    for (const Stopwatch waiting; !condition();) {
        if (waiting.seconds() > hung_seconds) {
            throw std::runtime_error("waited in vain for " + what);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

Process::Process(const std::string& command) {
    std::array<std::string, 3> words{"sh", "-c", command};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data()};
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) {
        throw std::runtime_error("cannot start " + command);
    }
}

void Process::stop(int signal) {
    if (!status()) {
        kill(id_, signal);
        waitpid(id_, nullptr, 0);
        status_ = -1;
    }
}

std::optional<int> Process::status() {
    if (int result = 0; !status_ && waitpid(id_, &result, WNOHANG) == id_) {
        status_ = WIFEXITED(result) ? WEXITSTATUS(result) : -1;
    }
    return status_;
}

int Process::wait() {
    wait_until("a process to end", [&] { return status().has_value(); });
    return status_.value();
}

Desktop::Desktop()
    : server_(
          fmt::format("exec Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset >'{}'",
                      folder_.write("display", "").string())) {
    std::string number;
    wait_until("Xvfb", [&] {
        number = contents_of(folder_.path() / "display");
        return number.ends_with('\n') || server_.status();
    });
    if (server_.status()) {
        throw std::runtime_error("Xvfb does not run; these tests need xvfb, xdotool and jwm");
    }
    display_ = ":" + std::to_string(std::stoi(number));
    manager_.emplace(fmt::format("exec jwm -display {} -f '{}'", display_,
                                 folder_.write("jwmrc", manager_settings).string()));
    wait_until("the window manager", [&] { return !xdotool("get_num_desktops").empty(); });
}

std::string Desktop::xdotool(const std::string& arguments) const {
    const std::filesystem::path output = folder_.path() / "output";
    Process(fmt::format("DISPLAY={} exec xdotool {} >'{}' 2>/dev/null", display_, arguments,
                        output.string()))
        .wait();
    const std::string text = contents_of(output);
    return text.substr(0, text.find('\n'));
}

glm::ivec3 Desktop::color_at(const std::string& window, const glm::ivec2& pixel) const {
    const Connection connection = connect(display_);
    XImage* image =
        XGetImage(connection.get(), std::stoul(window), pixel.x, pixel.y, 1, 1, AllPlanes, ZPixmap);
    const unsigned long color = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return {(color >> 16U) & 255U, (color >> 8U) & 255U, color & 255U};
}

void Desktop::drop(const std::string& window, const std::filesystem::path& file) const {
    const Connection connection = connect(display_);
    Display* display = connection.get();
    const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
    const Window target = std::stoul(window);
    const Window source =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const auto tell = [&](const char* type, const std::array<unsigned long, 3>& values) {
        XEvent event{
            .xclient = {
                .type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
        std::ranges::copy(values, event.xclient.data.l);
        XSendEvent(display, target, False, NoEventMask, &event);
    };
    constexpr unsigned long version_5 = 5UL << 24U;
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    tell("XdndEnter", {source, version_5, atom("text/uri-list")});
    tell("XdndDrop", {source, 0, CurrentTime});

    XEvent event{};
    wait_until("the window to ask what was dropped",
               [&] { return XCheckTypedEvent(display, SelectionRequest, &event) != 0; });
    const XSelectionRequestEvent& request = event.xselectionrequest;
    const std::string list = "file://" + file.string() + "\r\n";
    XChangeProperty(display, target, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()),
                    static_cast<int>(list.size()));
    XEvent answer{.xselection = {.type = SelectionNotify,
                                 .requestor = target,
                                 .selection = request.selection,
                                 .target = request.target,
                                 .property = request.property}};
    XSendEvent(display, target, False, NoEventMask, &answer);
    wait_until("the window to take the drop",
               [&] { return XCheckTypedEvent(display, ClientMessage, &event) != 0; });
}

} // namespace luxel::testing
