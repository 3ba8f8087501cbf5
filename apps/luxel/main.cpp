#include "command_line.hpp"
#include "console.hpp"
#include "luxel/error.hpp"
#include "luxel/log.hpp"

#include <fmt/core.h>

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

void run_program(int argc, const char* const* argv) {
    set_log_callback(print_log_message);
    if (const std::optional<Command> command = parse_command_line(argc, argv)) {
        std::visit([](const auto& chosen) { run(chosen); }, *command);
    }
    if (std::fflush(stdout) != 0) {
        throw InputError("standard output: cannot write: " +
                         std::generic_category().message(errno));
    }
}

} // namespace
} // namespace luxel::cli

int main(int argc, char** argv) {
    using luxel::cli::fail;
    using luxel::cli::Failure;
    try {
        luxel::cli::run_program(argc, argv);
    } catch (const luxel::InputError& error) {
        fail(Failure::input, error.what());
    } catch (const luxel::DeviceError& error) {
        fail(Failure::device, error.what());
    } catch (const std::bad_alloc&) {
        fail(Failure::device, "out of host memory");
    } catch (const std::exception& error) {
        fail(Failure::other, error.what());
    }
    return EXIT_SUCCESS;
}
