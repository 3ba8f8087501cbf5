#pragma once

#include "arguments.hpp"
#include "commands.hpp"

#include <optional>

namespace luxel::cli {

/// Gives no command after printing the help or the version. Throws an InputError for bad usage.
[[nodiscard]] std::optional<Command> parse_command_line(Arguments arguments);

} // namespace luxel::cli
