#pragma once

#include "option_list.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace luxel::cli {

/// As `main` gets them, the program's name first.
using Arguments = std::span<const char* const>;

/// What a program, or one of its commands, takes.
struct Usage {
    std::string name;
    std::string summary;
    /// Whole command lines, for the end of the help.
    std::vector<std::string> examples;
    OptionList options;
};

// Both give the options their values, and throw an InputError for bad usage.

/// False after printing the help or the version.
[[nodiscard]] bool parse_arguments(const Usage& program, Arguments arguments);

/// Which of `commands` was chosen; none after printing the help or the version.
[[nodiscard]] std::optional<std::size_t>
parse_arguments(const Usage& program, std::span<const Usage> commands, Arguments arguments);

} // namespace luxel::cli
