#include "interruption.hpp"

#include "luxel/stopwatch.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace luxel::cli {
namespace {

const Stopwatch since_start;
std::atomic<int> first_signal = 0;
std::atomic<double> first_signal_seconds = 0.0;

void raise_unhandled(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// Programs such as `timeout` send their signal twice in a row, which must count as once.
void note_signal(int signal) {
    if (first_signal == 0) {
        first_signal_seconds = since_start.seconds();
        first_signal = signal;
    } else if (since_start.seconds() > first_signal_seconds + 1.0) {
        raise_unhandled(signal);
    }
}

void set_handlers(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    // `nohup` has to keep working.
    if (std::signal(SIGHUP, handler) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);
    }
}

} // namespace

InterruptionGuard::InterruptionGuard() {
    set_handlers(note_signal);
}

InterruptionGuard::~InterruptionGuard() {
    if (!is_interrupted()) {
        set_handlers(SIG_DFL);
    }
}

bool is_interrupted() {
    return first_signal != 0;
}

void end_as_interrupted() {
    raise_unhandled(first_signal);
    std::quick_exit(EXIT_FAILURE);
}

} // namespace luxel::cli
