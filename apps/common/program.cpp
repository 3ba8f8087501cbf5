#include "program.hpp"

#include "console.hpp"
#include "interruption.hpp"
#include "luxel/error.hpp"
#include "luxel/log.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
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

} // namespace

void run_program(const std::function<void()>& body) {
    set_log_callback(print_log_message);
    try {
        body();
        if (std::fflush(stdout) != 0) {
            throw InputError("standard output: cannot write: " +
                             std::generic_category().message(errno));
        }
    } catch (const Interrupted& stop) {
        print_message(stop.what());
        end_as_interrupted();
    } catch (const InputError& error) {
        fail(Failure::input, error.what());
    } catch (const DeviceError& error) {
        fail(Failure::device, error.what());
    } catch (const std::bad_alloc&) {
        fail(Failure::device, "out of host memory");
    } catch (const std::exception& error) {
        fail(Failure::other, error.what());
    }
}

} // namespace luxel::cli
