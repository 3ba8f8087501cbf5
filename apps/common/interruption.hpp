#pragma once

#include <stdexcept>

namespace luxel::cli {

/// Work has stopped, tidily, because a signal asked for that.
class Interrupted : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// While one exists, Ctrl-C, SIGTERM and SIGHUP only ask for a stop. Asking again after a second
/// ends the process at once.
class InterruptionGuard {
public:
    InterruptionGuard();
    InterruptionGuard(const InterruptionGuard&) = delete;
    InterruptionGuard& operator=(const InterruptionGuard&) = delete;
    ~InterruptionGuard();
};

[[nodiscard]] bool is_interrupted();

/// Ends the process by the signal that asked, so that a shell's loop stops too.
[[noreturn]] void end_as_interrupted();

} // namespace luxel::cli
