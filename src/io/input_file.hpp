#pragma once

#include <filesystem>
#include <string>

namespace luxel::io {

/// Throws an InputError that gives the cause, and leaves naming the file to the caller.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// With its dot.
[[nodiscard]] std::string lowercase_extension(const std::filesystem::path& file);

} // namespace luxel::io
