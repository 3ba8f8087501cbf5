#pragma once

#include "commands.hpp"

#include <optional>

namespace luxel::cli {

/// Gives no command after printing the help or the version. Throws an InputError for bad usage.
[[nodiscard]] std::optional<Command> parse_command_line(int argc, const char* const* argv);

} // namespace luxel::cli
