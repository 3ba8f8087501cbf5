#pragma once

#include "support/files.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace luxel::testing {

/// Throws if `condition` never comes true. The limit is only there to end a test that hangs.
void wait_until(const std::string& what, const std::function<bool()>& condition);

/// A command of the shell, which is ended with the scope.
class Process {
public:
    explicit Process(const std::string& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { stop(); }

    void stop(int signal = SIGTERM);
    /// None while it runs, and -1 after a signal.
    [[nodiscard]] std::optional<int> status();
    int wait();

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// An X server of its own, with a window manager that draws no frames and closes on Alt+F4.
class Desktop {
public:
    Desktop();

    /// As ":7".
    [[nodiscard]] const std::string& display() const { return display_; }
    /// Returns what xdotool prints.
    std::string xdotool(const std::string& arguments) const;
    [[nodiscard]] glm::ivec3 color_at(const std::string& window, const glm::ivec2& pixel) const;
    /// As a file manager does it, by XDND.
    void drop(const std::string& window, const std::filesystem::path& file) const;
    /// Ends the server under its clients.
    void end() { server_.stop(); }

private:
    ScratchFolder folder_;
    Process server_;
    std::string display_;
    std::optional<Process> manager_;
};

} // namespace luxel::testing
