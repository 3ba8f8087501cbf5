#include "program.hpp"

#include "console.hpp"
#include "interruption.hpp"
#include "luxel/error.hpp"
#include "luxel/log.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <system_error>

namespace luxel::cli {
namespace {

enum class Failure : std::uint8_t { other = 1, input = 2, device = 3 };

[[noreturn]] void fail(Failure status, std::string_view message) {
    std::fflush(stdout);
    print_message(fmt::format("error: {}", message));
    // Another thread may still be inside a driver, whose exit handlers must not run beneath it.
    std::quick_exit(static_cast<int>(status));
}

void print_log_message(LogLevel level, std::string_view message) {
    constexpr std::array prefixes{"", "warning: ", "error: "};
    print_message(fmt::format("{}{}", prefixes.at(static_cast<std::size_t>(level)), message));
}

/// A file that took the number of a closed stream would get that stream's text.
void occupy_closed_streams() {
    int spare = 0;
    do {
        spare = open("/dev/null", O_RDONLY);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    close(spare);
}

} // namespace

void run_program(const std::function<void()>& body) {
    occupy_closed_streams();
    // A closed pipe, or `ulimit -f`, fails one write and must not end a render.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::set_terminate([] {
        if (const std::exception_ptr failure = std::current_exception()) {
            end_with(failure);
        }
        std::abort();
    });
    set_log_callback(print_log_message);
    try {
        body();
        finish_output();
    } catch (...) {
        end_with(std::current_exception());
    }
    if (is_interrupted()) {
        end_as_interrupted();
    }
}

void end_with(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const Interrupted& stop) {
        print_message(stop.what());
        end_as_interrupted();
    } catch (const InputError& error) {
        fail(Failure::input, error.what());
    } catch (const DeviceError& error) {
        fail(Failure::device, error.what());
    } catch (const std::bad_alloc&) {
        fail(Failure::device, out_of_host_memory);
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::resource_unavailable_try_again) {
            fail(Failure::device, "cannot start a thread; raise the limit on memory or processes");
        }
        fail(Failure::other, error.what());
    } catch (const std::exception& error) {
        fail(Failure::other, error.what());
    } catch (...) {
        fail(Failure::other, "a library has failed without giving a cause");
    }
}

} // namespace luxel::cli
